// What real programs borrow from Clang.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#define SWAP(a, b) do { __typeof__(a) kept = a; a = b; b = kept; } while (0)
#define LARGER(a, b) ({ __auto_type x = (a); __auto_type y = (b); x > y ? x : y; })
#define SUM(first, ...) (first + (int2)(__VA_ARGS__).x + (int2)(__VA_ARGS__).y)

typedef struct { int x, y; } point;

int firstEven(int from) {
    for (;; from++) {
        int even = ({ if (from & 1) continue; from; });
        return even;
    }
}

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    float2 a = one, b = 2;
    SWAP(a, b);
    int i = one;
    CHECK(a.x == 2 && b.y == 1 && LARGER(i++, 0.5f) == 1 && i == 2 && SUM(one, 2, 3) == 6);
    CHECK(({ point p = {one, 2}; p; }).y == 2 && firstEven(3 * one) == 4);
    CHECK(__builtin_expect(one, 0) == 1 && __builtin_constant_p(3 * 4) && __builtin_choose_expr(0, a, 5) == 5);
    CHECK(__builtin_types_compatible_p(uint, const unsigned) && !__builtin_types_compatible_p(int, long));
    CHECK(all(__builtin_shufflevector(a, b, 3, 0, 1) == (float3)(1, 2, 2)) && __builtin_astype(b.x, int) == 0x3f800000);
    CHECK(all(__builtin_convertvector(a, char2) == (char) 2));
    if (one != 1) {
        __builtin_unreachable();
    }
}
