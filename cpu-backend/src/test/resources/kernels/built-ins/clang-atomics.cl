// options: -cl-std=CL3.0
#define CHECK(condition) if (!(condition)) *failed = __LINE__
#define ORDER __ATOMIC_SEQ_CST

// Takes an object that holds 12.
#define INTEGER(T, p) { \
    CHECK(__atomic_fetch_add(p, 3, ORDER) == 12 && __atomic_sub_fetch(p, 1, __ATOMIC_RELAXED) == 14); \
    CHECK(__atomic_and_fetch(p, 7, ORDER) == 6 && __atomic_fetch_or(p, 3, ORDER) == 6); \
    CHECK(__atomic_xor_fetch(p, 9, ORDER) == 14 && __atomic_nand_fetch(p, 6, ORDER) == (T) -7); \
    CHECK(__atomic_max_fetch(p, 5, ORDER) == ((T) -7 < 0 ? 5 : (T) -7)); \
    CHECK(__atomic_min_fetch(p, -1, ORDER) == ((T) -7 < 0 ? -1 : (T) -7)); \
    __atomic_store_n(p, -1, __ATOMIC_RELEASE); \
    CHECK(__atomic_add_fetch(p, 1, ORDER) == 0 && __atomic_exchange_n(p, -2, ORDER) == 0); \
    T expected = 1; \
    CHECK(!__atomic_compare_exchange_n(p, &expected, 9, false, ORDER, ORDER) && expected == (T) -2); \
    CHECK(__atomic_compare_exchange_n(p, &expected, 9, true, ORDER, ORDER) && __atomic_load_n(p, ORDER) == 9); \
    CHECK(__sync_val_compare_and_swap(p, 9, 12) == 9 && sizeof(__atomic_load_n(p, ORDER)) == sizeof(T)); \
}

// test: every_width
// scalar-only: nand is a loop
// arg: int[1]
// arg: char[7] 1 12 3 4 5 6 12
// arg: ushort[3] 1 12 12
// arg: long[1] 12
// expect failed: 0
// expect bytes: 1 12 3 4 5 6 12
// expect shorts: 1 12 12
kernel void every_width(global int *failed, global char *bytes, global ushort *shorts, global long *longs) {
    local uchar shared[3];
    short own = 12;
    int *generic_pointer = &(int) {12};
    shared[1] = 12;
    for (int i = 1; i < 7; i += 5) INTEGER(char, bytes + i)
    for (int i = 1; i < 3; i++) INTEGER(ushort, shorts + i)
    INTEGER(uchar, shared + 1)
    INTEGER(short, &own)
    INTEGER(int, generic_pointer)
    INTEGER(long, longs)
}

// test: other_types
// scalar-only: arithmetic on floats is a loop
// arg: int[1]
// arg: float[2] 1.5 0
// arg: long[2]
// expect failed: 0
typedef struct { short a, b; } pair;

kernel void other_types(global int *failed, global float *f, global long *room) {
    CHECK(__atomic_fetch_add(f, 2, ORDER) == 1.5f && __atomic_sub_fetch(f, 0.5f, ORDER) == 3);
    CHECK(__atomic_max_fetch(f, 4, ORDER) == 4 && __atomic_fetch_min(f, -1, ORDER) == 4);
    __atomic_load(f, f + 1, ORDER);
    CHECK(f[1] == -1 && __atomic_exchange_n(f, 2, ORDER) == -1 && __atomic_load_n(f, ORDER) == 2);
    half h = 1;
    CHECK(__atomic_add_fetch(&h, 0.5h, ORDER) == 1.5h);

    global pair *p = (global pair *) room;
    pair first = {1, 2}, second = {3, 4}, seen;
    __atomic_store(p, &first, ORDER);
    __atomic_exchange(p, &second, &seen, ORDER);
    CHECK(seen.a == 1 && seen.b == 2 && !__atomic_compare_exchange(p, &seen, &first, 0, ORDER, ORDER) && seen.b == 4);
    CHECK(__atomic_compare_exchange(p, &seen, &first, 0, ORDER, ORDER) && p->a == 1);

    global float *cursor = f;
    CHECK(__atomic_fetch_add(&cursor, sizeof(float), ORDER) == f && *cursor == -1);
    CHECK(__sync_bool_compare_and_swap(&cursor, f + 1, f) && *__atomic_load_n(&cursor, ORDER) == 2);

    global bool *flag = (global bool *) (room + 1);
    CHECK(!__atomic_test_and_set(flag, __ATOMIC_ACQUIRE) && __atomic_test_and_set(flag, ORDER));
    __atomic_clear(flag, __ATOMIC_RELEASE);
    int evaluated = 0;
    bool no = false;
    CHECK(__atomic_compare_exchange_n(flag, &no, 7, evaluated++, ORDER, ORDER) && evaluated == 1 && room[1] == 1);
}

// test: atomic_types
// arg: int[1]
// arg: int[1]
// arg: float[1]
// expect failed: 0
kernel void atomic_types(global int *failed, global atomic_int *a, global atomic_float *f) {
    __c11_atomic_init(a, 5);
    __opencl_atomic_init(f, 2);
    CHECK(__c11_atomic_fetch_sub(a, 7, ORDER) == 5 && __c11_atomic_fetch_max(a, 1, ORDER) == -2);
    CHECK(__opencl_atomic_exchange(f, 3, memory_order_relaxed, memory_scope_work_group) == 2);
    float expected = 3;
    CHECK(__opencl_atomic_compare_exchange_weak(f, &expected, 4, ORDER, ORDER, memory_scope_device));
    CHECK(__c11_atomic_load(f, ORDER) == 4 && __scoped_atomic_load_n((global int *) a, ORDER, __MEMORY_SCOPE_DEVICE) == 1);
    __c11_atomic_thread_fence(ORDER);
    __atomic_signal_fence(ORDER);
}

// test: neighbours
// global: 4200
// local: 8
// arg: uchar[7]
// arg: short[3]
// expect bytes: 88 88 88 88 88 88 88
// expect shorts: -1400 -1400 -1400
kernel void neighbours(global uchar *bytes, global short *shorts) {
    __atomic_fetch_add(bytes + get_global_id(0) % 7, 1, __ATOMIC_RELAXED);
    __sync_fetch_and_sub(shorts + get_global_id(0) % 3, 1);
}

// test: clang_syntax
// arg: int[1]
// arg: float 1
// expect failed: 0
typedef union { int i; float f; int4 v; pair p; } any;
constant any two = (any) 2.0f;
enum level : uchar { TOP = 255 };
#define FIND(x) ({ __label__ done; int at = 0; for (;; at++) if (at == x) goto done; done:; at; })

int bitsOf(any value) { return value.i; }

kernel void clang_syntax(global int *failed, float one) {
    CHECK(bitsOf((any) one) == 0x3f800000 && two.i == 0x40000000 && ((any) (int4) (1, 2, 3, one)).v.w == 1);
    CHECK(((any) (pair) {5, 6}).p.b == 6);
    enum level level = TOP;
    level += one > 0;
    CHECK(level == 0 && FIND(2) + FIND(3) == 5);
    int aligned[4] [[gnu::aligned(16)]] = {1, 2, 3, 4};
    CHECK(*__builtin_align_down(aligned + 3, 8) == 3 && *__builtin_align_up(__builtin_addressof(aligned[1]), 8) == 3);
}
