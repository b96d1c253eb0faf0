// Program-scope vectors in conditions. From an optimised SPIR-V module, such loads are moved into branches.
// options: -cl-std=CL3.0
// test: test
// global: 1
// arg: int[1] -1
// expect out: 1
uchar4 first, second;

kernel void test(global int *out) {
    bool isZero = all(first == (uchar4) 0);
    isZero &= all(second == (uchar4) 0);
    *out = isZero;
}
