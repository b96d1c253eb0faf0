// Conversions and comparisons of floating types, folded and at run time.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    float f = one;
    double d = one;
    CHECK((int) (-2.9f * f) == -2 && (uint) (4e9f * f) == 4000000000u && (uchar) (200.5f * f) == 200);
    CHECK((ulong) (1e19 * d) == 10000000000000000000ul && (ulong) 1e19 == 10000000000000000000ul);
    CHECK((float) (UINT_MAX * one) == 0x1p32f && (double) (ULONG_MAX * one) == 0x1p64 && (double) ULONG_MAX == 0x1p64);
    // Rounding through double would give 0x1p63f.
    CHECK((float) (0x8000008000000001 * one) == 0x1.000002p63f && (float) 0x8000008000000001 == 0x1.000002p63f);
    CHECK(0.1f * f != 0.1 && (float) (0.1 * d) == 0.1f && sizeof(f * 2.0) == 8 && sizeof(f * 2L) == 4);
    CHECK(1.00000017881393432617187499f == 0x1.000002p0f);

    float nan = NAN * f;
    CHECK(nan != nan && !(nan == nan) && !(nan < f) && !(nan >= f) && !(nan > f) && nan && !!nan && NAN != NAN);
    CHECK(as_uint(-(f - f)) == 0x80000000 && as_uint(-0.0f) == 0x80000000 && !-(f - f));
    CHECK(f / (f - f) == INFINITY && 1.0f / 0.0f == INFINITY);
    f++;
    f /= 4;
    CHECK(f == 0.5f);
}
