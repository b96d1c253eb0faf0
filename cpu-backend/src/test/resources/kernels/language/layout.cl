// Sizes, alignments and offsets are those of the host's C compiler, and a vector is aligned to its size.
// test: test
// global: 5
// arg: int[5] -1
// arg: int[5] 1
// expect failedLines: 0
#define CHECK(holds) (*failed = max(*failed, (holds) ? 0 : __LINE__))

#define OFFSET(T, member) ((size_t) &((T *) 0)->member)
#define VECTOR(T, n, room) (sizeof(T##n) == room * sizeof(T) && __alignof__(T##n) == sizeof(T##n))
#define VECTORS(T) (VECTOR(T, 2, 2) && VECTOR(T, 3, 4) && VECTOR(T, 4, 4) && VECTOR(T, 8, 8) && VECTOR(T, 16, 16))

typedef struct { char c; double3 v; short s; } padded;
typedef struct __attribute__((packed)) { char c; long l; int2 v; } packed;
typedef struct { char c; int i __attribute__((packed)); char d __attribute__((aligned(8))); } mixed;
typedef struct { char c; } __attribute__((aligned(64))) line;
typedef int wide __attribute__((aligned(32)));
typedef struct { char c; wide w; union { short s; struct { char x, y; }; }; int rest[]; } nested;
#pragma pack(push, 2)
typedef struct { char c; long l; char d; } limited;
#pragma pack(pop)
typedef float quad __attribute__((ext_vector_type(4)));
enum small { NONE, SOME = 5, MORE };
enum __attribute__((packed)) tiny { LEAST = -1 };

kernel void test(global int *failedLines, global const int *ones) {
    global int *failed = failedLines + get_global_id(0);
    int one = ones[get_global_id(0)];
    CHECK(VECTORS(char) && VECTORS(ushort) && VECTORS(int) && VECTORS(ulong) && VECTORS(float) && VECTORS(double));
    CHECK(sizeof(padded) == 96 && OFFSET(padded, v) == 32 && __builtin_offsetof(padded, s) == 64);
    CHECK(sizeof(packed) == 17 && __alignof__(packed) == 1 && OFFSET(packed, v) == 9);
    CHECK(sizeof(mixed) == 16 && OFFSET(mixed, i) == 1 && OFFSET(mixed, d) == 8 && sizeof(line[2]) == 128);
    CHECK(OFFSET(nested, w) == 32 && OFFSET(nested, y) == 37 && __builtin_offsetof(nested, rest[2]) == 48);
    CHECK(sizeof(limited) == 12 && OFFSET(limited, l) == 2 && __alignof__(limited) == 2);
    CHECK(sizeof(quad) == 16 && sizeof(size_t) == 8 && sizeof(void *) == 8 && sizeof "abc" == 4);
    CHECK(MORE == 6 && sizeof(enum small) == 4 && (enum small) -one > 0 && sizeof(enum tiny) == 1);

    local double16 shared;
    char before = one;
    line lines[2];
    char bytes[3] __attribute__((aligned(256)));
    CHECK(before && (size_t) &shared % 128 == 0 && (size_t) &lines[one] % 64 == 0 && (size_t) bytes % 256 == 0);

    packed items[2] = {{1, 2, 3}, {4, -5, (int2)(6, 7)}};
    CHECK(items[one].l == -5 && items[one].v.y == 7 && ((char *) items)[17 + one] == -5);
}
