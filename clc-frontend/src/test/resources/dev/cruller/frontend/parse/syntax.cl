// Builds without a message. The assertions show that each form was read as C reads it.
#define SAME(a, b) _Static_assert(__builtin_types_compatible_p(a, b), #a)
#define HOLDS(condition) _Static_assert(condition, #condition)

HOLDS(2 + 3 * 4 == 14);
HOLDS(20 - 5 - 3 == 12 && 64 / 4 / 2 == 8);
HOLDS((1 << 2 + 1) == 8);
HOLDS((1 | 2 ^ 3 & 6) == 1);
HOLDS((3 > 2 > 1) == 0);
HOLDS(1 || 0 && 0);
HOLDS((1 ? 2 : 0 ? 3 : 4) == 2);
HOLDS((0 ? 1 : 0 ? 3 : 4) == 4);
HOLDS((1 ? 0 ? 5 : 6 : 7) == 6);
HOLDS((5 ?: 6) == 5);
HOLDS(-2 * -3 == 6 && !0 + 1 == 2 && - -1 == 1);
HOLDS(sizeof(int) * 2 == 8 && sizeof(int) - 1 == 3 && sizeof 1L + 1 == 9);
HOLDS((char)257 + 1 == 2);

HOLDS(0x1F == 31 && 017 == 15 && 0b101 == 5 && 0 == 00);
HOLDS(sizeof(1u) == 4 && sizeof(1UL) == 8 && sizeof(0xffffffff) == 4 && sizeof(4294967295) == 8);
HOLDS(sizeof(1.f) == 4 && sizeof(.5) == 8 && sizeof(1e3h) == 2 && (int)0x1.8p1f == 3);
HOLDS('\n' == 10 && '\x41' == 'A' && '\101' == 'A' && '\0' == 0 && '\xff' == -1 && '\'' == 39);
HOLDS(sizeof("a" "bc") == 4 && sizeof("\x1" "2") == 3 && sizeof("\1234") == 3 && sizeof("\u00e9") == 3);

SAME(long unsigned int, ulong);
SAME(unsigned, uint);
SAME(int short signed, short);
typedef int Row[3], *Pointers[2], (*RowPointer)[3], Grid[2][3];
SAME(Grid, Row[2]);
SAME(RowPointer, Row *);
HOLDS(sizeof(Pointers) == 16 && sizeof(int (*)[3]) == 8 && sizeof(int *[3]) == 24);

struct __attribute__((packed)) Before { char c; int i; };
typedef struct { char c; int i; } __attribute__((__packed__)) After;
typedef struct { char c; int i __attribute__((aligned(16))); } Member;
HOLDS(sizeof(struct Before) == 5 && sizeof(After) == 5 && __builtin_offsetof(Member, i) == 16);

#pragma pack(push, 2)
struct Two { char c; long l; };
#pragma pack(pop)
struct Eight { char c; long l; };
HOLDS(sizeof(struct Two) == 10 && sizeof(struct Eight) == 16);

enum { FIRST, SECOND = 5, THIRD, };
HOLDS(THIRD == 6);
HOLDS(_Generic(1.0f, int: 1, float: 2, default: 3) == 2);
HOLDS(__has_builtin(__builtin_offsetof) && __has_builtin(__builtin_expect) && !__has_builtin(__builtin_nothing));
HOLDS(__has_attribute(__overloadable__) && !__has_attribute(nothing));;

// A name is a type only where a typedef of it is in scope.
typedef char T;
struct Shadow { T T; T other; };
void prototype(int T);
HOLDS(sizeof(T) == 1);

int parameter(long T) {
    HOLDS(sizeof(T) == 8);
    return (T) * 2;
}

void scopes(struct Shadow s) {
    T *p = &s.T;
    {
        T T = *p, U = T * 2;
        int uint = (T) + U;
    }
    {
        enum { T = 3 };
        HOLDS((T) - 1 == 2);
    }
    for (int T = 0; T < 2; T++)
        if (T) s.other = T;
    T last = (T)-1;
    int generic = 0, pipe = 1;
}

kernel_exec(4, float4) void statements(global float4 *out, int n) {
    int a, b = a = n;
    a += b <<= 1;
    __attribute__((opencl_unroll_hint(2))) for (int i = 0; i < n; i++) a++;
    _Pragma("unroll") while (a) a--;
    switch (n) {
        case 1 ... 3: a = 1; __attribute__((fallthrough));
        case 1 ? 4 : 5: b = 2; break;
        default:
    }
    typeof(a) c = __extension__({ int t = a; t + 1; });
    HOLDS((sizeof (int[]){1, 2, 3,} == 12));
    int d[4] = {[1] = 2, [2 ... 3] = c,};
    out[0] = (float4)(1, 2, (float2)(d[1])).wzyx;
    if (n) goto done;
    out[1].x = ((struct Shadow){.T = 1}).T;
done:
}
