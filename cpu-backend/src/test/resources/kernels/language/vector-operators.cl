// Operators apply to each component in its own type, and truth is -1.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    char4 c = (char4)(127, -128, 1, -1) * (char) one;
    uchar4 u = (uchar4)(255, 128, 1, 0) * (uchar) one;
    CHECK(all(c + c == (char4)(-2, 0, 2, -2)) && all(-c == (char4)(-127, -128, -1, 1)));
    CHECK(all(~u == (uchar4)(0, 127, 254, 255)) && all(u / (uchar) 2 == (uchar4)(127, 64, 0, 0)));
    CHECK(all(u << (8 + one) == (uchar4)(254, 0, 2, 0)) && all(c >> (char4)(8, 9, 10, 11) == (char4)(127, -64, 0, -1)));
    CHECK(all((u > (uchar) 127) == (char4)(-1, -1, 0, 0)) && all(!u == (char4)(0, 0, 0, -1)));
    u++;
    CHECK(all(u == (uchar4)(0, 129, 2, 1)));

    float2 f = (float2)(0, NAN) * one;
    double2 d = (double2)(1, 2) * one;
    CHECK(all((f == f) == (int2)(-1, 0)) && all((d > 1) == (long2)(0, -1)) && all((f || 0) == (int2)(0, -1)));
    int calls = 0;
    int2 both = (int2) 0 && (int2)(++calls);
    CHECK(calls == 1 && !any(both));

    // Only the top bit of a mask counts, whatever its sign.
    CHECK(all(((int2)(1, INT_MIN) * one ? 1.5f : 2) == (float2)(2, 1.5f)));
    CHECK(all(((uchar2)(127, 128) * (uchar) one ? c.lo : c.hi) == (char2)(1, -128)));
    CHECK(all((one ? d : 0) == d) && all((uchar2) true == (uchar) 255) && all((int2) 2.7f == 2));
}
