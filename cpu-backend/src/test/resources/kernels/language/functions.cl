// Inline functions in every form, overloads, and kernels that call kernels.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

inline int plain(int x) { return x + 1; }
static inline int hidden(int x) { return x + 2; }
extern inline int exported(int x) { return x + 3; }
int later(int x);
inline int later(int x) { return x + 4; }

#define OVERLOAD __attribute__((overloadable))
OVERLOAD int kind(int x) { return 1; }
OVERLOAD int kind(long x) { return 2; }
OVERLOAD int kind(double x) { return 3; }
OVERLOAD int kind(float4 x) { return 4; }
OVERLOAD int kind(global int *p) { return 5; }
OVERLOAD int kind(const global int *p) { return 6; }
OVERLOAD int kind(private int *p) { return 7; }

typedef struct { int value; } boxed;
OVERLOAD boxed max(boxed a, boxed b) { return (boxed){max(a.value, b.value)}; }

char narrow(int x) { return x; }
float widen(uchar x) { return x; }
void store(int *target, int value) { *target = value; }
void forward(int *target) { return store(target, 6); }

kernel void inner(global int *failed, int three) {
    CHECK(three == 3);
}

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    CHECK(plain(one) == 2 && hidden(one) == 3 && exported(one) == 4 && later(one) == 5);
    CHECK(kind((short) one) == 1 && kind(1L) == 2 && kind(1.0f) == 3 && kind((float4) 1) == 4);
    CHECK(kind(failed) == 5 && kind((const global int *) failed) == 6 && kind(&one) == 7);
    CHECK(max((boxed){one}, (boxed){2}).value == 2 && (max)(one, 3) == 3 && max((float2) one, 2).y == 2);
    CHECK(narrow(255 * one) == -1 && widen(-one) == 255);
    int stored;
    forward(&stored);
    CHECK(stored == 6);
    inner(failed, 3 * one);
    int min = 4;
    CHECK(min == 4);
}
