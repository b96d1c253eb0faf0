// Local memory and barriers. KernelFile describes the format.

//! test exchange
//! global 8
//! local 4
//! inout int 1 2 3 4 5 6 7 8 -> 41 32 23 14 85 76 67 58
kernel void test(global int *data) {
    local int shared[4];
    int own = data[get_global_id(0)];
    shared[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = 10 * shared[3 - get_local_id(0)] + own;
}

//! test in-a-loop
//! global 64
//! local 32
//! scratch 128
//! out int 496 1520
kernel void test(local int *sums, global int *out) {
    size_t id = get_local_id(0);
    sums[id] = get_global_id(0);
    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride) sums[id] += sums[id + stride];
    }
    if (id == 0) out[get_group_id(0)] = sums[0];
}

//! test conditional-in-a-function
//! global 12
//! local 4
//! out int 0 1 2 3 2 3 0 1 0 1 2 3
int from_neighbour(local int *shared, int value) {
    shared[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = shared[(get_local_id(0) + 1) % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
kernel void test(global int *out) {
    local int shared[4];
    int value = get_local_id(0);
    for (int round = 0; round < get_group_id(0); round++) {
        for (int step = 0; step < 3; step++) {
            if (step != 1) value = from_neighbour(shared, value);
        }
    }
    out[get_global_id(0)] = value;
}

//! test two-dimensions
//! global 3 3
//! local 3 3
//! inout int 1 2 3 4 5 6 7 8 9 -> 1 4 7 2 5 8 3 6 9
kernel void test(global int *matrix) {
    size_t x = get_local_id(0), y = get_local_id(1);
    int own[2] = {matrix[3 * y + x], 0};
    barrier(CLK_GLOBAL_MEM_FENCE);
    matrix[3 * x + y] = own[get_group_id(0)];
}

//! test uneven-groups
//! needs 3.0 non-uniform-work-groups
//! global 7
//! local 4
//! out int 443 442 441 440 346 345 344
kernel void test(global int *out) {
    local int shared[4];
    shared[get_local_id(0)] = get_global_id(0);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    int mirrored = shared[get_local_size(0) - 1 - get_local_id(0)];
    out[get_global_id(0)] = 100 * get_local_size(0) + 10 * get_enqueued_local_size(0) + mirrored;
}
