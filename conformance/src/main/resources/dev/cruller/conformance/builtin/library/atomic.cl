// Atomic functions. KernelFile describes the format.

//! test contended
//! global 4096
//! inout int 0 0 0 0 0 0 -1 0 0 0 -> 4096 -4096 8386560 -8386560 -100 3995 0 -1 0 12288
kernel void test(volatile global int *cells) {
    int id = get_global_id(0);
    atomic_inc(cells);
    atomic_dec(cells + 1);
    atomic_add(cells + 2, id);
    atomic_sub(cells + 3, id);
    atomic_min(cells + 4, id - 100);
    atomic_max(cells + 5, id - 100);
    atomic_and(cells + 6, ~(1u << id));
    atomic_or(cells + 7, 1u << id);
    atomic_xor(cells + 8, id);
    int seen;
    do seen = cells[9]; while (atomic_cmpxchg(cells + 9, seen, seen + 3) != seen);
}

//! test old-values
//! inout uint 5 0 0 0 0 0 -> 9 5 7 0xFFFFFFFF 0xFFFFFFFF 9
//! inout float 1.5 0 -> 2.5 1.5
kernel void test(global uint *cell, global float *real) {
    cell[1] = atomic_add(cell, 2);
    cell[2] = atomic_max(cell, 0xFFFFFFFFu);
    cell[3] = atomic_cmpxchg(cell, 1, 2);
    cell[4] = atomic_xchg(cell, 9);
    cell[5] = atomic_min(cell, 0x80000000u);
    real[1] = atomic_xchg(real, 2.5f);
}

//! test local
//! global 32
//! local 16
//! inout int 0*32 -> 1*32
kernel void test(global int *tickets) {
    local int next;
    if (get_local_id(0) == 0) next = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(tickets + 16 * get_group_id(0) + atomic_inc(&next));
}

//! test long
//! needs cl_khr_int64_base_atomics cl_khr_int64_extended_atomics
//! global 64
//! inout long 0 0 0 -> 0x4000000000 -1 0x3F00000000
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
kernel void test(global long *cells) {
    long id = get_global_id(0);
    atom_add(cells, 1L << 32);
    atom_or(cells + 1, (long)(1UL << id));
    atom_max(cells + 2, id << 32);
}

//! test c11
//! needs __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_device
//! out int 17 4 0 6 1 9 0 1 0
kernel void test(global int *out) {
    global atomic_int *cell = (global atomic_int *)out;
    atomic_init(cell, 4);
    out[1] = atomic_fetch_add(cell, 2);
    int expected = 5;
    out[2] = atomic_compare_exchange_strong(cell, &expected, 9);
    out[3] = expected;
    out[4] = atomic_compare_exchange_strong(cell, &expected, 9);
    out[5] = atomic_exchange_explicit(cell, 1, memory_order_relaxed, memory_scope_work_group);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
    atomic_store(cell, atomic_load(cell) + 16);
    local atomic_flag flag;
    atomic_flag_clear(&flag);
    out[6] = atomic_flag_test_and_set(&flag);
    out[7] = atomic_flag_test_and_set(&flag);
    atomic_flag_clear(&flag);
    out[8] = atomic_flag_test_and_set(&flag);
}
