// Promotions, conversions and operators on integers.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#define SAME_TYPE(x, T) _Generic((x), T: 1, default: 0)

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    char c = 127 * one;
    uchar u = 200 * one;
    short s = -2 * one;
    CHECK(c + c == 254 && u * u == 40000 && ~u == -201 && -u == -200);
    c++;
    u += 100;
    CHECK(c == -128 && u == 44);
    CHECK((ushort) s == 65534 && (uchar) s == 254 && (ulong) s == 0xfffffffffffffffe && (uint) c == 0xffffff80);
    CHECK((long) (uint) -one == 4294967295 && (int) (0x180000000 * one) == INT_MIN && (char) (0x1ff80L * one) == -128);
    CHECK(!(-one < 1u) && -one < 1L && (uint) -one > -1L && !(-1L * one < 1ul));
    CHECK(-7 * one / 2 == -3 && -7 * one % 2 == -1 && (uint) -7 * one / 2 == 2147483644 && ULONG_MAX * one % 10 == 5);
    CHECK((-8 * one) >> 1 == -4 && (uint) (-8 * one) >> 28 == 15 && u << 8 == 11264);
    CHECK(one << (32 + one) == 2 && (long) one << (32 + one) == 0x200000000 && (long) one << (64 + one) == 2);
    CHECK(one << 2L == 4 && sizeof(one << 2L) == 4);
    u >>= one;
    s /= 2u;
    c *= 0.5f;
    CHECK(u == 22 && s == -1 && c == -64);

    bool b = 256 * one;
    CHECK(b == 1 && (bool) (0.5f * one) && (bool) (0x100000000 * one) && b + b == 2);
    b += 2;
    CHECK(b == 1);

    CHECK(SAME_TYPE(2147483648, long) && SAME_TYPE(0x80000000, uint) && SAME_TYPE(0x8000000000000000, ulong));
    CHECK(SAME_TYPE('a', int) && '\xff' == -1 && SAME_TYPE(1u + 1L, long) && SAME_TYPE(c < s, int));

    int i = one;
    int old = i++;
    CHECK(old == 1 && --i == 1 && (i += 2, i * 2) == 6);
    CHECK((one || ++i) && !(!one && ++i) && i == 3 && (one ? i : i++) == 3 && i == 3 && ((i - 3) ?: 9) == 9);
}
