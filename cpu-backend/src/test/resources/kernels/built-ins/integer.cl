// Each pair of edge values, against the definition in wider arithmetic or a loop over the bits.
// options: -cl-std=CL3.0

#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

constant long edges[16] = {0, 1, -1, 2, 127, -128, 255, 32767, -32768, 65535, INT_MAX, INT_MIN, UINT_MAX, LONG_MAX,
    LONG_MIN, 0x123456789abcdef5};

long bound(long x, long low, long high) {
    return x < low ? low : x > high ? high : x;
}

#define BITS(T, U) { \
    T x = a, y = b; \
    int width = 8 * sizeof(T), ones = 0, leading = width, trailing = width; \
    U turned = 0; \
    for (int i = 0; i < width; i++) { \
        if ((x >> i) & 1) { \
            ones++; \
            leading = width - 1 - i; \
            trailing = trailing == width ? i : trailing; \
            turned |= (U) 1 << ((i + (y & (width - 1))) % width); \
        } \
    } \
    CHECK(popcount(x) == ones && clz(x) == leading && ctz(x) == trailing && rotate(x, y) == (T) turned); \
    CHECK(min(x, y) == (x < y ? x : y) && max(x, y) == (x < y ? y : x)); \
}

#define ARITHMETIC(T, LOW, HIGH) { \
    T x = a, y = b; \
    long p = x, q = y; \
    CHECK(add_sat(x, y) == bound(p + q, LOW, HIGH) && sub_sat(x, y) == bound(p - q, LOW, HIGH)); \
    CHECK(hadd(x, y) == (p + q) >> 1 && rhadd(x, y) == (p + q + 1) >> 1); \
    CHECK(abs(x) == (p < 0 ? -p : p) && abs_diff(x, y) == (p < q ? q - p : p - q)); \
    CHECK(mul_hi(x, y) == (T) (((ulong) p * q) >> (8 * sizeof(T)))); \
    CHECK(mad_sat(x, y, x) == (T) fmin(fmax((double) p * q + p, (double) LOW), (double) HIGH)); \
}

// test: test
// global: 256
// local: 64
// arg: int[256]
// expect failed: 0
kernel void test(global int *failed) {
    long a = edges[get_global_id(0) % 16], b = edges[get_global_id(0) / 16];
    BITS(char, uchar)
    BITS(ushort, ushort)
    BITS(int, uint)
    BITS(ulong, ulong)
    ARITHMETIC(char, CHAR_MIN, CHAR_MAX)
    ARITHMETIC(uchar, 0, UCHAR_MAX)
    ARITHMETIC(short, SHRT_MIN, SHRT_MAX)
    ARITHMETIC(ushort, 0, USHRT_MAX)
    ARITHMETIC(int, INT_MIN, INT_MAX)
    ARITHMETIC(uint, 0, UINT_MAX)
    CHECK(add_sat(a, b) == (b > 0 && a > LONG_MAX - b ? LONG_MAX : b < 0 && a < LONG_MIN - b ? LONG_MIN : a + b));
    CHECK(mad_sat(a, 1L, b) == add_sat(a, b) && mad_sat(a, -1L, b) == sub_sat(b, a));
    CHECK(mad_sat((ulong) a, 2UL, (ulong) b) == add_sat(add_sat((ulong) a, (ulong) a), (ulong) b));
    CHECK(upsample((short) a, (ushort) b) == (short) a * 65536 + (ushort) b);
    CHECK(all(clamp((long3) (a, b, 7), -3L, 200L) == (long3) (bound(a, -3, 200), bound(b, -3, 200), 7)));
}
