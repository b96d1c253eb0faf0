// A long unrolled body: twenty rounds of add, rotate and XOR on sixteen words.
// global: 262144
// args: uint[262144] uint[262144]=0
#define STEP(a, b, d, n) a += b; d = rotate(d ^ a, n##u);
#define QUARTER(a, b, c, d) STEP(s[a], s[b], s[d], 16) STEP(s[c], s[d], s[b], 12) STEP(s[a], s[b], s[d], 8) STEP(s[c], s[d], s[b], 7)
#define TWO QUARTER(0, 4, 8, 12) QUARTER(1, 5, 9, 13) QUARTER(2, 6, 10, 14) QUARTER(3, 7, 11, 15) \
            QUARTER(0, 5, 10, 15) QUARTER(1, 6, 11, 12) QUARTER(2, 7, 8, 13) QUARTER(3, 4, 9, 14)
__kernel void run(__global const uint *nonce, __global uint *out) {
    uint s[16], folded = 0;
    for (int i = 0; i < 16; i++) s[i] = nonce[get_global_id(0)] * (2 * i + 1);
    TWO TWO TWO TWO TWO TWO TWO TWO TWO TWO
    for (int i = 0; i < 16; i++) folded ^= s[i];
    out[get_global_id(0)] = folded;
}
