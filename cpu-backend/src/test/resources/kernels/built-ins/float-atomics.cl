// options: -cl-std=CL3.0

// test: totals
// global: 64
// local: 16
// arg: float[2] 0 100
// arg: double[2] 0 0
// scalar-only: each is a loop around a compare-and-exchange
// expect singles: 2016 -3
// expect doubles: -32 63
kernel void totals(global atomic_float *singles, global atomic_double *doubles) {
    int id = get_global_id(0);
    atomic_fetch_add(&singles[0], (float) id);
    atomic_fetch_min_explicit(&singles[1], id - 3.0f, memory_order_relaxed, memory_scope_device);
    atomic_fetch_add_explicit(&doubles[0], -0.5, memory_order_relaxed);
    atomic_fetch_max(&doubles[1], (double) id);
}

// A NaN loses, and minus zero is below zero.
// test: special_values
// arg: float[4] 0 bits:0x80000000 5 3
// arg: float[1]
// scalar-only: as above
// expect values: bits:0x80000000 bits:0 5 1
// expect old: 3
kernel void special_values(global atomic_float *values, global float *old) {
    atomic_fetch_min(&values[0], -0.0f);
    atomic_fetch_max(&values[1], 0.0f);
    atomic_fetch_max(&values[2], NAN);
    *old = atomic_fetch_sub(&values[3], 2.0f);
}
