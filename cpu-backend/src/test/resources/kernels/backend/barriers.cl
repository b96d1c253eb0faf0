// options: -cl-std=CL3.0

// test: conditional_barriers_in_nested_loops
// global: 2
// arg: int 2
// arg: int 1
// prints: before 0 0
// prints: before 0 1
// prints: before 1 0
// prints: before 1 1
// prints: after 0 0
// prints: after 0 1
// prints: after 1 0
// prints: after 1 1
kernel void conditional_barriers_in_nested_loops(int rounds, int on) {
    int id = get_local_id(0);
    for (int outer = 0; outer < on; outer++)
        for (int inner = 0; inner < rounds; inner++) {
            printf("before %d %d\n", id, inner);
            if (on == inner) barrier(CLK_LOCAL_MEM_FENCE);
            if (on > 0) barrier(CLK_LOCAL_MEM_FENCE);
            printf("after %d %d\n", id, inner);
        }
    if (rounds > 1) barrier(CLK_LOCAL_MEM_FENCE);
}

void check(int value) {
    while (value < 0) {}
}

// test: dead_end_before_a_barrier
// global: 12
// arg: int[12]
// expect out: 0 1 2
kernel void dead_end_before_a_barrier(global int *out) {
    int id = get_local_id(0);
    if (id % 3 == 0) check(out[id]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = id % 3;
}

// test: reduction_in_uneven_groups
// global: 21
// local: 16
// arg: int[21] range
// arg: int[2]
// arg: local 64
// expect sums: 120 90
kernel void reduction_in_uneven_groups(global int *in, global int *sums, local int *scratch) {
    uint id = get_local_id(0), size = get_local_size(0);
    scratch[id] = in[get_global_id(0)];
    for (uint stride = 8; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride && id + stride < size) scratch[id] += scratch[id + stride];
    }
    if (id == 0) sums[get_group_id(0)] = scratch[0];
}

// test: every_type_crosses_in_three_dimensions
// global: 3 2 2
// arg: long[12] range
// expect data: 11 16 19 24 27 32 35 40 43 48 51 56
kernel void every_type_crosses_in_three_dimensions(global long *data) {
    local long tile[12];
    size_t id = get_local_linear_id();
    long whole = data[id];
    double real = whole;
    float single = whole;
    bool odd = whole & 1;
    int own[3] = {whole, whole, whole};
    global long *where = data + id;
    tile[id] = whole;
    barrier(CLK_LOCAL_MEM_FENCE);
    *where = tile[11 - id] + whole + (long) (real + single) + odd + 2 * own[whole % 3];
}

// test: early_return_holds_nobody_up
// global: 8
// arg: int[8] range
// expect data: 4 3 2 1 0 5 6 7
// finds: DIVERGENCE
kernel void early_return_holds_nobody_up(global int *data) {
    local int tile[5];
    int id = get_local_id(0);
    if (id >= 5) return;
    tile[id] = data[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = tile[4 - id];
}

// test: retry_loops_between_barriers
// global: 10
// arg: int[2]
// expect out: 10 10
// scalar-only: the loops wait on atomics
kernel void retry_loops_between_barriers(global int *out) {
    volatile local int counter;
    if (get_local_id(0) == 0) counter = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int seen;
    do seen = counter; while (atomic_cmpxchg(&counter, seen, seen + 1) != seen);
    barrier(CLK_LOCAL_MEM_FENCE);
    do seen = *(volatile global int *) out; while (atomic_cmpxchg(out, seen, seen + 1) != seen);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) out[1] = counter;
}

// test: waiting_for_a_later_work_item
// global: 16
// arg: int[16]
// expect order: 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0
// scalar-only: the loop waits on an atomic
kernel void waiting_for_a_later_work_item(global int *order) {
    local int turn;
    int id = get_local_id(0);
    if (id == 0) turn = 15;
    barrier(CLK_LOCAL_MEM_FENCE);
    while (atomic_add(&turn, 0) != id) {}
    order[15 - id] = atomic_dec(&turn);
}

// test: sub_groups_go_their_own_ways
// global: 16
// arg: int[16]
// expect out: 8 8 8 8 8 8 8 8 64 64 64 64 64 64 64 64
kernel void sub_groups_go_their_own_ways(global int *out) {
    int value = 1;
    for (uint round = 0; round <= get_sub_group_id(); round++) value = sub_group_reduce_add(value);
    out[get_local_id(0)] = value;
}
