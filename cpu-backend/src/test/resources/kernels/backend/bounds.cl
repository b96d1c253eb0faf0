// test: one_past
// global: 65
// local: 65
// arg: int[64]
// fault: bounds.cl:9:
// fault: kernel one_past, work-item (64, 0, 0)
// fault: writes out[64], outside argument 0 'out', which has 64 elements (256 bytes)
kernel void one_past(global int *out) {
    out[get_global_id(0)] = 1;
}

// test: before_start
// global: 32
// arg: float[32]
// arg: float[32]
// fault: work-item (0, 0, 0): reads in[-1], outside argument 0 'in'
kernel void before_start(global float *in, global float *out) {
    int i = get_global_id(0);
    out[i] = in[i - 1];
}

// test: inactive_lanes_never_report
// global: 32
// arg: int[29] range
// arg: int[29]
// expect out: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 0
kernel void inactive_lanes_never_report(global int *in, global int *out) {
    int i = get_global_id(0);
    if (i < 28) out[i] = in[i + 1];
    if (i > 100) out[i] = in[1000];
}

// test: vector_straddles_the_end
// arg: float[7]
// fault: writes out[1], outside argument 0 'out', which has 1 element (28 bytes)
kernel void vector_straddles_the_end(global float4 *out) {
    out[1] = 1;
}

// test: private_array
// global: 8
// arg: int[8] 0 1 2 3 0 4 1 2
// not-optimised: the variable loses its name
// fault: work-item (5, 0, 0): reads table[4], outside private variable 'table', which has 4 elements (16 bytes)
kernel void private_array(global int *data) {
    int table[4] = {data[get_global_id(0)], 2, 3, 4};
    data[get_global_id(0)] = table[data[get_global_id(0)]];
}

// test: local_array
// global: 16
// arg: int[16]
// fault: work-item (15, 0, 0): writes tile[15], outside local variable 'tile'
kernel void local_array(global int *out) {
    local int tile[15];
    tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = tile[0];
}

// test: null_argument
// arg: null
// fault: outside argument 0 'out', which is null
kernel void null_argument(global int *out) {
    *out = 1;
}

// test: index_wraps_between_lanes
// global: 32
// arg: int[32] range
// arg: int[32]
// arg: uint 0xfffffffc
// expect out: _ _ _ _ 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27
kernel void index_wraps_between_lanes(global int *in, global int *out, uint shift) {
    uint i = get_global_id(0);
    if (i >= 4) out[i] = in[i + shift];
}

// test: wrapped_index_is_not_adjacent
// global: 32
// arg: int[32]
// arg: int 0x7ffffffe
// fault: work-item (2, 0, 0): writes out[-4294967294]
kernel void wrapped_index_is_not_adjacent(global int *out, int shift) {
    (out - shift)[(int) ((uint) get_global_id(0) + shift)] = 1;
}

// test: object_varies_by_lane
// global: 8
// arg: int[8]
// arg: int[7]
// fault: work-item (7, 0, 0): writes odd[7], outside argument 1 'odd'
kernel void object_varies_by_lane(global int *even, global int *odd) {
    size_t i = get_global_id(0);
    (i & 1 ? odd : even)[i] = 1;
}

// test: atomic_outside
// arg: int[2]
// fault: writes counter[2], outside argument 0
kernel void atomic_outside(global int *counter) {
    atomic_inc(counter + 2);
}

// test: wild_address
// arg: ulong 64
// fault: at address 0x40, which is in no object
kernel void wild_address(ulong address) {
    *(global int *) address = 1;
}

// test: wider_than_object
// global: 16
// arg: int[16]
// not-optimised: the variable loses its name
// fault: private variable 'pair'
kernel void wider_than_object(global int *data) {
    size_t g = get_global_id(0);
    char pair[2];
    ((int *) pair)[data[g]] = 1;
    data[g] = ((int *) pair)[data[15 - g]];
}

// test: fields_after_loop
// global: 32
// arg: int[363] 1
// arg: int[32]
// fault: reads in[363], outside argument 0 'in'
kernel void fields_after_loop(global const int *in, global int *out) {
    size_t g = get_global_id(0), i;
    int sum = 0;
    for (i = 0; i < 300; i++) sum += in[i];
    out[g] = sum + in[2 * g + i] + in[2 * g + 1 + i];
}
