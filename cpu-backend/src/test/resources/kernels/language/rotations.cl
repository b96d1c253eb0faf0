// Rotations written as shifts, as hash functions do, for every width and with counts of zero.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#define RIGHT(x, n) ((x) >> (n) | (x) << (8 * (int) sizeof(x) - (n)))

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    uint word = 0x6a09e667 * one;
    ulong wide = 0x0123456789abcdef * one;
    uchar byte = 0x81 * one;
    CHECK(RIGHT(word, 8) == 0x676a09e6 && RIGHT(word, 8 * one) == 0x676a09e6 && RIGHT(word, one - 1) == word);
    CHECK(RIGHT(wide, 4) == 0xf0123456789abcde && RIGHT(wide, 36 * one) == 0x789abcdef0123456);
    CHECK((uchar) RIGHT(byte, one) == 0xc0 && RIGHT(byte, 1) == 0x40c0);
    // The first round of SHA-256 takes these two sums of its initial state.
    uint e = 0x510e527f * one;
    CHECK((RIGHT(word, 2) ^ RIGHT(word, 13) ^ RIGHT(word, 22)) == 0xce20b47e);
    CHECK((RIGHT(e, 6) ^ RIGHT(e, 11) ^ RIGHT(e, 25)) == 0x3587272b);
}
