// Dividing an integer by zero, or the least one by -1, gives some value and does not stop the kernel.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#define DIVIDE(T, least) \
    { T x = (T) least, zero = (T) (one - 1), minusOne = (T) -one; \
      volatile T sink = x / zero; sink = x % zero; sink = x / minusOne; sink = x % minusOne; finished++; }

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    int finished = 0;
    DIVIDE(char, CHAR_MIN) DIVIDE(short4, SHRT_MIN) DIVIDE(int, INT_MIN) DIVIDE(uint, 1) DIVIDE(int3, INT_MIN)
    DIVIDE(long, LONG_MIN) DIVIDE(ulong, 1) DIVIDE(ulong2, 1) DIVIDE(uchar16, 1)
    CHECK(finished == 9);
}
