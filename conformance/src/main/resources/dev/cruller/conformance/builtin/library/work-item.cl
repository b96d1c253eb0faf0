// The work-item functions. KernelFile describes the format.

//! test three-dimensions
//! global 4 6 2
//! local 2 3 1
//! offset 10 20 30
//! out int 3 4 6 2 2 3 1 2 2 2 10 20 30 1 1 0 1 1 1
kernel void test(global int *out) {
    if (get_global_id(0) != 13 || get_global_id(1) != 24 || get_global_id(2) != 31) return;
    out[0] = get_work_dim();
    for (uint d = 0; d < 3; d++) {
        out[1 + d] = get_global_size(d);
        out[4 + d] = get_local_size(d);
        out[7 + d] = get_num_groups(d);
        out[10 + d] = get_global_offset(d);
        out[13 + d] = get_local_id(d);
        out[16 + d] = get_group_id(d);
    }
}

//! test unused-dimensions
//! out int 0 1 0 1 1 0 0
kernel void test(global int *out) {
    uint d = get_work_dim();
    out[0] = get_global_id(d);
    out[1] = get_global_size(d);
    out[2] = get_local_id(d);
    out[3] = get_local_size(d);
    out[4] = get_num_groups(d);
    out[5] = get_group_id(d);
    out[6] = get_global_offset(d);
}

//! test every-item-once
//! global 10007
//! inout int 0*10008 -> 1*10007 0
kernel void test(global int *visits) { visits[get_global_id(0)]++; }

//! test linear-ids
//! needs 3.0
//! global 4 2
//! local 2 2
//! offset 5 7
//! out int 0 1 0 1 2 3 2 3
kernel void test(global int *out) { out[get_global_linear_id()] = get_local_linear_id(); }
