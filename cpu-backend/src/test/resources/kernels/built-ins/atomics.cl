// All 64 work-items update the same words. Each result is one that no order of theirs could change.
// options: -cl-std=CL3.0

#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

// test: test
// global: 64
// local: 64
// arg: int[64]
// expect failed: 0
kernel void test(global int *failed) {
    local int words[8];
    local ulong wide;
    local atomic_uint counter;
    local atomic_flag flag;
    int id = get_global_id(0);
    if (id == 0) {
        vstore8((int8) (0, 0, 0, -1, 0, 0, 0, 0), 0, words);
        wide = 0;
        atomic_init(&counter, 0);
        atomic_flag_clear(&flag);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_sub(&words[0], id);
    atomic_min(&words[1], id - 9);
    atomic_max((local uint *) &words[2], id - 9);
    atomic_and(&words[3], ~(1 << (id % 16)));
    atomic_xor(&words[4], id + 1);
    if (atomic_cmpxchg(&words[5], 0, id + 1) == 0) {
        atomic_inc(&words[6]);
    }
    if (!atomic_flag_test_and_set_explicit(&flag, memory_order_relaxed, memory_scope_work_group)) {
        atom_dec(&words[7]);
    }
    atom_add(&wide, (ulong) id << 32);
    atomic_fetch_sub_explicit(&counter, 2, memory_order_relaxed);
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(all(vload4(0, words) == (int4) (-2016, -9, -1, -65536)) && words[4] == 64);
    CHECK(words[6] == 1 && words[7] == -1 && wide == 2016UL << 32);
    CHECK(atomic_load(&counter) == -128U);
}

// test: add_floats
// global: 64
// local: 8
// arg: float[1]
// expect sum: 32
// scalar-only: the loop waits on an atomic
kernel void add_floats(global atomic_float *sum) {
    float seen = atomic_load(sum);
    while (!atomic_compare_exchange_weak(sum, &seen, seen + 0.5f)) {}
}
