// The sub-group functions. The size is the device's choice, so each work-item sets one bit for each closed form that
// holds. KernelFile describes the format.

//! test collectives
//! needs __opencl_c_subgroups
//! global 32
//! local 32
//! out int 127*32
kernel void test(global int *out) {
    uint id = get_sub_group_local_id(), n = get_sub_group_size();
    int held = id < n && n <= get_max_sub_group_size() && get_sub_group_id() < get_num_sub_groups();
    held |= (sub_group_reduce_add(id) == n * (n - 1) / 2) << 1;
    held |= (sub_group_scan_inclusive_add(2) == 2 * id + 2) << 2;
    held |= (sub_group_scan_exclusive_max((int)id) == (id ? (int)id - 1 : INT_MIN)) << 3;
    held |= (sub_group_broadcast(id + 0.5f, n - 1) == n - 0.5f) << 4;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    held |= (sub_group_any(id == 0) != 0) << 5;
    held |= (sub_group_all(id != 0) == 0) << 6;
    out[get_global_id(0)] = held;
}

//! test shuffle
//! needs __opencl_c_subgroups cl_khr_subgroup_shuffle
//! global 32
//! local 32
//! out int 3*32
kernel void test(global int *out) {
    uint id = get_sub_group_local_id(), n = get_sub_group_size();
    int held = sub_group_shuffle(10 * id, n - 1 - id) == 10 * (n - 1 - id);
    long partner = sub_group_shuffle_xor((long)id, 1);
    out[get_global_id(0)] = held | ((id ^ 1) >= n || partner == (id ^ 1)) << 1;
}

//! test ballot
//! needs __opencl_c_subgroups cl_khr_subgroup_ballot
//! global 32
//! local 32
//! out int 15*32
kernel void test(global int *out) {
    uint id = get_sub_group_local_id(), n = get_sub_group_size();
    uint4 even = sub_group_ballot(id % 2 == 0);
    int held = even.x == (0x55555555u >> (32 - (n + n % 2)));
    held |= (sub_group_ballot_bit_count(even) == (n + 1) / 2) << 1;
    held |= (sub_group_ballot_exclusive_scan(even) == (id + 1) / 2) << 2;
    held |= (sub_group_broadcast_first(id + 7) == 7) << 3;
    out[get_global_id(0)] = held;
}
