// The work-group functions. KernelFile describes the format.

//! test reduce-and-scan
//! needs __opencl_c_work_group_collective_functions
//! global 8
//! local 4
//! in int 3 -1 4 1 5 9 -2 6
//! out int 7*4 18*4
//! out int 3 2 6 7 5 14 12 18
//! out int 2147483647 3 -1 -1 2147483647 5 5 -2
//! out float 4*4 9*4
kernel void test(global const int *in, global int *sum, global int *running, global int *least, global float *most) {
    size_t i = get_global_id(0);
    sum[i] = work_group_reduce_add(in[i]);
    running[i] = work_group_scan_inclusive_add(in[i]);
    least[i] = work_group_scan_exclusive_min(in[i]);
    most[i] = work_group_reduce_max((float)in[i]);
}

//! test vote-and-broadcast
//! needs __opencl_c_work_group_collective_functions
//! global 2 4
//! local 2 2
//! in int 1 2 3 4 0 0 5 0
//! out int 311*4 510*4
kernel void test(global const int *in, global int *out) {
    int own = in[get_global_linear_id()];
    out[get_global_linear_id()] = 100 * work_group_broadcast(own, 0, 1) + 10 * !!work_group_any(own) + !!work_group_all(own);
}
