// The __builtin_*_overflow functions compare the stored result with the exact one, whatever the three types are.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    int i;
    uint u;
    long l;
    ulong ul;
    uchar byte;
    CHECK(__builtin_add_overflow(INT_MAX, one, &i) && i == INT_MIN && !__builtin_add_overflow(INT_MAX, one, &u));
    CHECK(__builtin_add_overflow(ULONG_MAX, one, &ul) && ul == 0 && !__builtin_add_overflow(ULONG_MAX, -one, &ul));
    CHECK(__builtin_sub_overflow(0u, one, &u) && u == UINT_MAX && !__builtin_sub_overflow(0u, one, &i) && i == -1);
    CHECK(__builtin_sub_overflow(LONG_MIN, one, &l) && !__builtin_sub_overflow(0, LONG_MIN * one, &ul));
    CHECK(__builtin_mul_overflow(LONG_MIN, -one, &l) && !__builtin_mul_overflow(LONG_MIN, -one, &ul));
    CHECK(__builtin_mul_overflow(ULONG_MAX, ULONG_MAX * one, &ul) && ul == 1 && __builtin_mul_overflow(ULONG_MAX, -one, &l));
    CHECK(!__builtin_mul_overflow((short) 15, 17 * one, &byte) && byte == 255 && __builtin_mul_overflow(16, 16, &byte));
    CHECK(__builtin_uadd_overflow(UINT_MAX, one, &u) && !__builtin_smull_overflow(-3, one, &l) && l == -3);
}
