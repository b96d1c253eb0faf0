// options: -cl-std=CL3.1

// test: more_operators
// global: 4
// arg: int[4]
// arg: int[4]
// arg: int[4]
// expect product: 1 1 2 6
// expect bits: 15
// expect any: 0 0 1 1
kernel void more_operators(global int *product, global int *bits, global int *any) {
    int id = get_local_id(0);
    product[id] = work_group_scan_exclusive_mul(id + 1);
    bits[id] = work_group_reduce_or(1 << id) * (__OPENCL_C_VERSION__ == CL_VERSION_3_1);
    any[id] = work_group_scan_inclusive_logical_or(id == 2 ? 8 : 0);
}
