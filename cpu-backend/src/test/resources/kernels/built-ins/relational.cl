// Truth is 1 in a scalar and -1 in a vector, whose components are as wide as the operand's.
// options: -cl-std=CL3.0

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

constant float edges[8] = {0.0f, -0.0f, 1, -2, 0x1p-140f, INFINITY, -INFINITY, NAN};

#define BOTH(NAME, expected, ...) { \
    CHECK(NAME(__VA_ARGS__) == (expected)); \
    { double2 x = a, y = b; long2 mask = NAME(__VA_ARGS__); CHECK(mask.y == -(expected)); } \
}

// test: test
// global: 64
// arg: int[64]
// expect failed: 0
kernel void test(global int *failed) {
    int i = get_global_id(0) % 8, j = get_global_id(0) / 8;
    float a = edges[i], b = edges[j], x = a, y = b;
    BOTH(isequal, a == b, x, y)
    BOTH(isnotequal, a != b, x, y)
    BOTH(isgreaterequal, a >= b, x, y)
    BOTH(islessgreater, i != 7 && j != 7 && a != b, x, y)
    BOTH(isunordered, i == 7 || j == 7, x, y)
    BOTH(isordered, i != 7 && j != 7, x, y)
    BOTH(isfinite, i < 5, x)
    BOTH(isinf, i == 5 || i == 6, x)
    BOTH(isnan, i == 7, x)
    CHECK(isnormal(x) == (i == 2 || i == 3) && isnormal((double) x) == (i >= 2 && i <= 4));
    CHECK(i == 7 || signbit((half3) x).z == -(i == 1 || i == 3 || i == 6));

    CHECK(any((char3) (1, i - 4, 0)) == (i < 4) && all((long16) (i - 4)) == (i < 4) && any(i) == 0);
    CHECK(select(5, 6, i) == (i ? 6 : 5) && select((int2) 5, (int2) 6, (uint2) (i << 29)).x == (i < 4 ? 5 : 6));
    CHECK(bitselect(0x0f, 0xf0, i * 17) == ((i << 4) | (15 - i)) && bitselect(2.0f, -1.0f, edges[i & 1]) == (i & 1 ? -2 : 2));

    short8 low = (short8) (10, 11, 12, 13, 14, 15, 16, 17);
    CHECK(all(shuffle(low, (ushort2) (i, 8 + j)) == (short2) (10 + i, 10 + j)));
    CHECK(all(shuffle2(low, low + (short) 8, (ushort4) (i, 8 + j, 16, 31)) == (short4) (10 + i, 18 + j, 10, 25)));
}
