// A divergent loop with a branch inside it.
// global: 262144
// args: uint[262144]<100000 uint[262144]=0
__kernel void run(__global const uint *start, __global uint *steps) {
    uint n = start[get_global_id(0)] + 1, count = 0;
    while (n != 1) {
        if (n % 2 == 0) n /= 2;
        else n = 3 * n + 1;
        count++;
    }
    steps[get_global_id(0)] = count;
}
