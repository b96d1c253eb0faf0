// test: early_return
// global: 32
// local: 16
// arg: int 20
// finds: DIVERGENCE b | work-item (16, 0, 0): waits for its work-group at a barrier that work-item (20, 0, 0) ends without
kernel void early_return(int n) {
    if ((FAULTY ? get_global_id(0) : get_group_id(0) * 16) >= n) return;
    barrier(CLK_LOCAL_MEM_FENCE); // @b
}

// test: two_arms
// global: 16
// arg: int[16] 0 1
// finds: DIVERGENCE a b | waits here instead
kernel void two_arms(global int *data) {
    if (data[get_global_id(0)] < 2 - FAULTY) {
        barrier(CLK_LOCAL_MEM_FENCE); // @a
        data[get_global_id(0)] = 5;
    } else {
        barrier(CLK_LOCAL_MEM_FENCE); // @b
    }
}

// test: uneven_trips
// global: 16
// arg: int 40
// finds: DIVERGENCE b | ends without reaching
kernel void uneven_trips(int n) {
    for (int i = get_local_id(0); i < n + (FAULTY ? 0 : 8); i += 16) barrier(CLK_LOCAL_MEM_FENCE); // @b
}

// test: part_of_a_sub_group
// global: 20
// arg: int[20]
// finds: DIVERGENCE b | waits for its sub-group
kernel void part_of_a_sub_group(global int *out) {
    if ((FAULTY ? get_sub_group_local_id() : get_sub_group_id()) % 2 == 0) {
        out[get_global_id(0)] = sub_group_reduce_add(1); // @b
    } else {
        out[get_global_id(0)] = sub_group_non_uniform_any(1);
    }
}
