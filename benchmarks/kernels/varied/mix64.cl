// 64-bit integers: a generator that multiplies, shifts and rotates.
// global: 131072
// args: ulong[131072] ulong[131072]=0 int=100
__kernel void run(__global const ulong *seed, __global ulong *out, int draws) {
    size_t i = get_global_id(0);
    ulong state = seed[i], sum = 0;
    for (int n = 0; n < draws; n++) {
        ulong z = state += 0x9e3779b97f4a7c15ul;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ul;
        z = (z ^ z >> 27) * 0x94d049bb133111ebul;
        sum = rotate(sum, 7ul) + (z ^ z >> 31);
    }
    out[i] = sum;
}
