// Intel's shuffles, broadcasts, reductions and scans. Each work-item counts the results that differ from what it works
// out alone. KernelFile describes the format.

#define SIZE 8
#define KERNEL kernel __attribute__((intel_reqd_sub_group_size(SIZE))) void test(global int *wrong)
#define START uint id = get_sub_group_local_id(); wrong += get_global_id(0); *wrong = 0;

// What a member holds in a component. The second operand of a shuffle counts on from the first.
#define VALUE(S, member, component) ((S) ((int) (member) * 45 - 130 + (component) * 7 + (int) get_sub_group_id()))

#define SHUFFLES(S, T, N) { \
    union { T whole; S parts[N]; } first, second, any, flipped, down, up; \
    for (int c = 0; c < N; c++) { \
        first.parts[c] = VALUE(S, id, c); \
        second.parts[c] = VALUE(S, id + SIZE, c); \
    } \
    any.whole = intel_sub_group_shuffle(first.whole, id * 3 % SIZE); \
    flipped.whole = intel_sub_group_shuffle_xor(first.whole, 5); \
    down.whole = intel_sub_group_shuffle_down(first.whole, second.whole, 3); \
    up.whole = intel_sub_group_shuffle_up(first.whole, second.whole, 3); \
    for (int c = 0; c < N; c++) { \
        *wrong += (any.parts[c] != VALUE(S, id * 3 % SIZE, c)) + (flipped.parts[c] != VALUE(S, id ^ 5, c)); \
        *wrong += (down.parts[c] != VALUE(S, id + 3, c)) + (up.parts[c] != VALUE(S, id + SIZE - 3, c)); \
    } \
}

#define WIDTHS(S) \
    SHUFFLES(S, S, 1) SHUFFLES(S, S##2, 2) SHUFFLES(S, S##4, 4) SHUFFLES(S, S##8, 8) SHUFFLES(S, S##16, 16)

#define add(a, b) ((a) + (b))
#define COMBINE(S, OP, IDENTITY) { \
    S before = IDENTITY, all = IDENTITY, mine = VALUE(S, id, 0); \
    for (uint member = 0; member < SIZE; member++) { \
        before = member == id ? all : before; \
        all = OP(all, VALUE(S, member, 0)); \
    } \
    *wrong += intel_sub_group_reduce_##OP(mine) != all; \
    *wrong += intel_sub_group_scan_exclusive_##OP(mine) != before; \
    *wrong += intel_sub_group_scan_inclusive_##OP(mine) != (S) OP(before, mine); \
}

#define COLLECTIVES(S, LEAST, MOST) \
    COMBINE(S, add, 0) COMBINE(S, min, MOST) COMBINE(S, max, LEAST) \
    *wrong += intel_sub_group_broadcast(VALUE(S, id, 0), 6) != VALUE(S, 6, 0);

//! test shuffles
//! needs cl_intel_subgroups cl_intel_required_subgroup_size
//! global 16
//! local 16
//! out int 0*16
KERNEL { START WIDTHS(int) WIDTHS(uint) WIDTHS(float) SHUFFLES(long, long, 1) SHUFFLES(ulong, ulong, 1) }

//! test shuffles-of-half-and-double
//! needs cl_intel_subgroups cl_intel_required_subgroup_size cl_khr_fp16 cl_khr_fp64
//! global 16
//! local 16
//! out int 0*16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
KERNEL { START SHUFFLES(half, half, 1) SHUFFLES(double, double, 1) }

//! test shuffles-of-short
//! needs cl_intel_subgroups_short cl_intel_required_subgroup_size
//! global 16
//! local 16
//! out int 0*16
KERNEL { START WIDTHS(short) WIDTHS(ushort) }

//! test shuffles-of-char
//! needs cl_intel_subgroups_char cl_intel_required_subgroup_size
//! global 16
//! local 16
//! out int 0*16
KERNEL { START WIDTHS(char) WIDTHS(uchar) }

//! test collectives-of-short
//! needs cl_intel_subgroups_short cl_intel_required_subgroup_size
//! global 16
//! local 16
//! out int 0*16
KERNEL { START COLLECTIVES(short, SHRT_MIN, SHRT_MAX) COLLECTIVES(ushort, 0, USHRT_MAX) }

//! test collectives-of-char
//! needs cl_intel_subgroups_char cl_intel_required_subgroup_size
//! global 16
//! local 16
//! out int 0*16
KERNEL { START COLLECTIVES(char, CHAR_MIN, CHAR_MAX) COLLECTIVES(uchar, 0, UCHAR_MAX) }
