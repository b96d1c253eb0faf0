// options: -cl-std=CL3.0

// test: plain_with_atomic
// global: 64
// arg: int[1]
// finds: RACES w a | atomically writes
kernel void plain_with_atomic(global int *count) {
    if (get_global_id(0) == 5) *count = 100; // @w
    if (!FAULTY) barrier(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(count); // @a
}

// test: float_sum
// global: 64
// local: 16
// arg: float[1]
// finds: RACES r a | sum[
kernel void float_sum(volatile global float *sum) {
    float old;
    do {
        old = FAULTY ? *(global float *) sum : *sum; // @r
    } while (atomic_cmpxchg((volatile global int *) sum, as_int(old), as_int(old + 1)) != as_int(old)); // @a
}

// test: last_group_sums
// global: 64
// local: 8
// arg: int[8]
// arg: int[2]
// finds: RACES w r | of another work-group
kernel void last_group_sums(global int *partial, global int *result) {
    local bool last;
    if (get_local_id(0) == 0) {
        partial[get_group_id(0)] = get_group_id(0); // @w
        mem_fence(FAULTY ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
        last = atomic_inc(&result[0]) == get_num_groups(0) - 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (last) atomic_add(&result[1], partial[get_local_id(0)]); // @r
}

// test: whole_group_publishes
// global: 32
// local: 8
// arg: int[32]
// arg: int[2]
// finds: RACES w r | of another work-group
kernel void whole_group_publishes(global int *data, global atomic_int *result) {
    local bool last;
    int id = get_local_id(0);
    data[get_global_id(0)] = id; // @w
    barrier(FAULTY ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    if (id == 0) last = atomic_fetch_add(&result[0], 1) == 3;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int i = id; last && i < 32; i += 8) atomic_fetch_add(&result[1], data[i]); // @r
}

// test: relaxed_store
// global: 2
// arg: int[2]
// arg: int[1]
// finds: RACES w r | data[
kernel void relaxed_store(global int *data, global atomic_int *flag) {
    if (get_global_id(0) == 1) {
        data[0] = 42; // @w
        atomic_store_explicit(flag, 1, FAULTY ? memory_order_relaxed : memory_order_release);
    } else {
        while (!atomic_load_explicit(flag, memory_order_acquire)) {}
        data[1] = data[0]; // @r
    }
}

// test: missing_acquire_fence
// global: 2
// arg: int[2]
// arg: int[1]
// finds: RACES w r | data[
kernel void missing_acquire_fence(global int *data, global atomic_int *flag) {
    if (get_global_id(0) == 1) {
        data[0] = 42; // @w
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
        atomic_store_explicit(flag, 1, memory_order_relaxed);
    } else {
        while (!atomic_load_explicit(flag, memory_order_relaxed)) {}
        if (!FAULTY) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
        data[1] = data[0]; // @r
    }
}

// test: write_after_release
// global: 2
// arg: int[2]
// arg: int[1]
// finds: RACES w r | data[
kernel void write_after_release(global int *data, global atomic_int *flag) {
    if (get_global_id(0) == 1) {
        if (FAULTY) atomic_store(flag, 1);
        data[0] = 42; // @w
        if (!FAULTY) atomic_store(flag, 1);
    } else {
        while (!atomic_load(flag)) {}
        data[1] = data[0]; // @r
    }
}

// test: chain
// global: 3
// arg: int[2]
// arg: int[2]
// finds: RACES w r | data[
kernel void chain(global int *data, global atomic_int *flags) {
    int id = get_global_id(0);
    if (id == 2) {
        data[0] = 42; // @w
        atomic_store(&flags[0], 1);
    } else if (id == 1) {
        while (!atomic_load_explicit(&flags[0], FAULTY ? memory_order_relaxed : memory_order_acquire)) {}
        atomic_store(&flags[1], 1);
    } else {
        while (!atomic_load(&flags[1])) {}
        data[1] = data[0]; // @r
    }
}

// test: narrow_scope
// global: 16
// local: 4
// arg: int[1]
// arg: int[1]
// checks: -GROUPS
// finds: RACES w w | of another work-group
kernel void narrow_scope(global int *data, global atomic_flag *lock) {
    memory_scope scope = FAULTY ? memory_scope_work_group : memory_scope_device;
    while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire, scope)) {}
    *data += 1; // @w
    atomic_flag_clear_explicit(lock, memory_order_release, scope);
}

// test: wrong_lock
// global: 8
// arg: int[2]
// arg: int[2]
// finds: RACES w w | data[
kernel void wrong_lock(global int *data, global atomic_int *locks) {
    int mine = get_global_id(0) % 2;
    int open = 0;
    while (!atomic_compare_exchange_strong(&locks[mine], &open, 1)) open = 0;
    data[FAULTY ? 0 : mine] += 1; // @w
    atomic_store(&locks[mine], 0);
}

// test: old_local_lock
// global: 16
// local: 8
// arg: int[2]
// finds: RACES w w | total
kernel void old_local_lock(global int *out) {
    local int lock, total;
    if (get_local_id(0) == 0) lock = total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (atomic_cmpxchg(&lock, 0, 1)) {}
    total += 1; // @w
    if (!FAULTY) mem_fence(CLK_LOCAL_MEM_FENCE);
    atomic_xchg(&lock, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0)] = total;
}

// test: last_group_resets
// global: 64
// local: 8
// arg: int[1]
// finds: RACES a w | count
kernel void last_group_resets(global atomic_int *count) {
    if (get_local_id(0) != 0) return;
    memory_order order = FAULTY ? memory_order_relaxed : memory_order_acq_rel;
    if (atomic_fetch_add_explicit(count, 1, order) == 7) // @a
        *(global int *) count = 0; // @w
}

// test: failed_exchange
// global: 8
// arg: int[8]
// finds: RACES a r | turn
kernel void failed_exchange(global int *out) {
    local int turn;
    int id = get_local_id(0);
    if (id == 0) turn = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    bool won = atomic_cmpxchg(&turn, 0, id + 1) == 0; // @a
    if (won || FAULTY) out[id] = turn; // @r
}

// test: sync_lock
// global: 16
// local: 4
// arg: int[2]
// arg: int[2]
// finds: RACES w w | data[
kernel void sync_lock(global int *data, global int *locks) {
    int mine = get_global_id(0) % 2;
    while (__sync_lock_test_and_set(&locks[mine], 1)) {}
    data[FAULTY ? 0 : mine] += 1; // @w
    __sync_lock_release(&locks[mine]);
}

// test: sync_fence
// global: 2
// arg: int[2]
// arg: int[1]
// finds: RACES w r | data[
kernel void sync_fence(global int *data, global int *ready) {
    if (get_global_id(0) == 0) {
        data[0] = 1; // @w
        if (!FAULTY) __sync_synchronize();
        atomic_xchg(ready, 1);
    } else {
        while (!atomic_or(ready, 0)) {}
        data[1] = data[0]; // @r
    }
}

#ifdef __CRULLER__

// test: clang_order
// not-clang: for SPIR it calls a library that no driver has
// global: 2
// arg: int[2]
// arg: char[1]
// finds: RACES w r | data[
kernel void clang_order(global int *data, global char *ready) {
    if (get_global_id(0) == 0) {
        data[0] = 1; // @w
        __atomic_store_n(ready, 1, FAULTY ? __ATOMIC_RELAXED : __ATOMIC_RELEASE);
    } else {
        while (!__atomic_load_n(ready, __ATOMIC_ACQUIRE)) {}
        data[1] = data[0]; // @r
    }
}

// test: clang_byte_beside_plain_bytes
// not-clang: for SPIR it calls a library that no driver has
// global: 8
// arg: uchar[9]
// finds: RACES w a | atomically writes
kernel void clang_byte_beside_plain_bytes(global uchar *bytes) {
    bytes[get_global_id(0) + !FAULTY] = 100; // @w
    __atomic_fetch_add(bytes, 1, __ATOMIC_RELAXED); // @a
}

#endif
