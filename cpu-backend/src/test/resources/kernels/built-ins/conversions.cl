// Directed rounding must bracket the exact value between neighbours, and saturation must clamp it.
// options: -cl-std=CL3.0

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

constant double edges[32] = {0.0, 0.5, 1.5, 2.5, 0.1, 126.7, 127.5, 128.5, 255.5, 2049, 65504, 65519.9, 65520, 1e-7, 1e-9,
    0x1p-25, 1e-40, 1e-50, 16777217, 16777219, 2147483520, 2147483647, 2147483648.5, 4294967295.5, 0x1.00000001p53,
    0x1.fffffffffffffp62, 0x1p63, 0x1p64, 1e38, 1e39, 1e300, INFINITY};

#define BRACKET(T, BITS, x) { \
    T down = convert_##T##_rtn(x), up = convert_##T##_rtp(x), nearest = convert_##T(x); \
    CHECK((double) down <= x && x <= (double) up); \
    CHECK(abs_diff(as_##BITS(up), as_##BITS(down)) == ((double) nearest != x)); \
    CHECK(convert_##T##_rtz(x) == (x < 0 ? up : down) && (nearest == up || nearest == down)); \
}

#define SATURATE(T, LOW, HIGH) \
    CHECK(convert_##T##_sat(x) == fmin(fmax(trunc(x), (double) LOW), (double) HIGH)); \
    CHECK(convert_##T##_sat_rte(f) == fmin(fmax(rint((double) f), (double) LOW), (double) HIGH)); \
    CHECK(convert_##T##_sat_rtp(x) == fmin(fmax(ceil(x), (double) LOW), (double) HIGH)); \
    CHECK(convert_##T##_sat_rtn(f) == fmin(fmax(floor((double) f), (double) LOW), (double) HIGH)); \
    CHECK(convert_##T##_sat(whole) == (whole < LOW ? LOW : whole > HIGH ? HIGH : whole)); \
    CHECK(convert_##T##_sat((ulong) whole) == ((ulong) whole > HIGH ? HIGH : whole)); \
    CHECK(convert_##T##_sat(f * NAN) == 0);

// test: test
// global: 64
// arg: int[64]
// expect failed: 0
kernel void test(global int *failed) {
    int id = get_global_id(0);
    double x = id < 32 ? edges[id] : -edges[id - 32];
    float f = x;
    long whole = convert_long_sat(x);
    int i = convert_int_sat(x);
    uint u = convert_uint_sat(x);
    BRACKET(float, int, x)
    BRACKET(float, int, i)
    BRACKET(float, int, u)
    BRACKET(half, short, x)
    BRACKET(half, short, f)
    BRACKET(half, short, i)
    SATURATE(char, CHAR_MIN, CHAR_MAX)
    SATURATE(ushort, 0, USHRT_MAX)
    SATURATE(int, INT_MIN, INT_MAX)
    SATURATE(uint, 0, UINT_MAX)

    CHECK(convert_double_rtz(LONG_MAX - id) == 0x1.fffffffffffffp62 && convert_double_rtp(LONG_MAX - id) == 0x1p63);
    CHECK(convert_float_rtn(ULONG_MAX - id) == 0x1.fffffep63f && convert_float_rtp(LONG_MIN + id + 1) == -0x1.fffffep62f);
    CHECK(all(convert_int3_rte((float3) (0.5f, 1.5f, -2.5f) + 2 * id) == (int3) (0, 2, -2) + 2 * id));
}
