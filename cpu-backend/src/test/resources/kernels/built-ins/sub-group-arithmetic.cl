// options: -cl-std=CL3.0

// The members 1, 3, 5 and 7 take part, with the values 2, 4, 6 and 8.
// test: odd_members
// global: 8
// arg: int[8]
// arg: int[8]
// arg: float[8]
// arg: int[8]
// expect sum: 0 20 0 20 0 20 0 20
// expect product: 0 1 0 2 0 8 0 48
// expect least: 0 -2 0 -4 0 -6 0 -8
// expect bits: 0 2 0 6 0 0 0 8
kernel void odd_members(global int *sum, global int *product, global float *least, global int *bits) {
    int id = get_sub_group_local_id();
    if (id % 2 == 1) {
        sum[id] = sub_group_non_uniform_reduce_add(id + 1);
        product[id] = sub_group_non_uniform_scan_exclusive_mul((char) (id + 1));
        least[id] = sub_group_non_uniform_scan_inclusive_min(-1.0f - id);
        bits[id] = sub_group_non_uniform_scan_inclusive_xor((ulong) id + 1);
    }
}

// test: truths
// global: 8
// arg: int[8]
// arg: int[8]
// expect all: 1 1 1 1 0 0 0 0
// expect odd: 0 0 1 1 0 0 0 0
kernel void truths(global int *all, global int *odd) {
    int id = get_sub_group_local_id();
    all[id] = sub_group_non_uniform_scan_exclusive_logical_and(id == 3 ? 0 : 2 << id);
    odd[id] = sub_group_clustered_reduce_logical_xor(id == 2 ? 4 : 0, 2);
}

// test: clusters
// global: 8
// arg: int[8]
// arg: int[8]
// arg: int[8]
// expect largest: 3 3 3 3 7 7 7 7
// expect rotated: 7 0 1 2 3 4 5 6
// expect within: 1 2 3 0 5 6 7 4
kernel void clusters(global int *largest, global int *rotated, global int *within) {
    int id = get_sub_group_local_id();
    largest[id] = sub_group_clustered_reduce_max(id, 4);
    rotated[id] = sub_group_rotate(id, -1);
    within[id] = sub_group_clustered_rotate(id, 5, 4);
}

// 127 to the power of 7, modulo 2^32, as an int.
// test: a_product_in_a_short_sub_group_wraps
// global: 7
// local: 7
// arg: int[7]
// expect out: -732249217 -732249217 -732249217 -732249217 -732249217 -732249217 -732249217
kernel void a_product_in_a_short_sub_group_wraps(global int *out) {
    out[get_local_id(0)] = as_int(sub_group_non_uniform_reduce_mul(127u));
}
