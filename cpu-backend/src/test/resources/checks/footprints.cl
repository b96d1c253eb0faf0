// Races that lie just beyond what a launch can rule out from its numbers.

// test: rows_overlap
// global: 8 4
// local: 4 2
// arg: int[64]
// arg: int 8
// finds: nothing

// test: rows_overlap
// global: 8 4
// local: 4 2
// arg: int[64]
// arg: int 7
// finds: RACES w w | in a data race
kernel void rows_overlap(global int *out, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * (FAULTY ? pitch : 8) + x] = y + 1; // @w
}

// test: guard_one_too_wide
// global: 8 4
// arg: int[64]
// arg: int 5
// finds: RACES w w | in a data race
kernel void guard_one_too_wide(global int *out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width + FAULTY) return;
    out[y * width + x] = y + 1; // @w
}

// test: index_wraps
// global: 8
// arg: int[8]
// arg: uint 1073741824
// finds: RACES w w | out[0]
kernel void index_wraps(global int *out, uint step) {
    uint id = get_global_id(0);
    uint at = id * step;
    if (at < 8) out[FAULTY ? at : id] = id + 1; // @w
}

// test: guard_wraps
// global: 8
// arg: int[8]
// arg: uint 1073741824
// finds: RACES w w | out[0]
kernel void guard_wraps(global int *out, uint step) {
    uint id = get_global_id(0);
    if (id * step < 1) out[FAULTY ? 0 : id] = id + 1; // @w
}

// test: round_after_the_test
// global: 4
// arg: int[32]
// arg: int 4
// finds: RACES w w | in a data race
kernel void round_after_the_test(global int *out, int count) {
    int id = get_global_id(0), i = 0;
    do {
        out[id * count + i] = id + 1; // @w
    } while (i++ < count - !FAULTY);
}

// test: counter_after_its_loop
// global: 4
// arg: int[32]
// arg: int 4
// finds: RACES w last | in a data race
kernel void counter_after_its_loop(global int *out, int count) {
    int id = get_global_id(0), i = 0;
    for (; i < count; i++) out[id * count + i] = 1; // @w
    out[id * count + i - !FAULTY] = 2; // @last
}

// test: stride_of_one_group
// global: 8
// local: 4
// arg: int[32]
// arg: int 32
// finds: RACES w w | of another work-group
kernel void stride_of_one_group(global int *out, int count) {
    for (int i = get_global_id(0); i < count; i += FAULTY ? get_local_size(0) : get_global_size(0))
        out[i] = get_global_id(0) + 1; // @w
}

// test: unused_dimension
// global: 4 2
// arg: int[8]
// finds: RACES w w | in a data race
kernel void unused_dimension(global int *out) {
    if (FAULTY || get_global_id(1) == 0) out[get_global_id(0)] = get_global_id(1) + 1; // @w
}

// test: first_of_each_group
// global: 8
// local: 4
// arg: int[2]
// finds: RACES w w | of another work-group
kernel void first_of_each_group(global int *out) {
    if (get_local_id(0) == 0) out[FAULTY ? 0 : get_group_id(0)] = get_group_id(0) + 1; // @w
}

// test: wider_than_its_step
// global: 4
// arg: int[16]
// finds: RACES w w | in a data race
kernel void wider_than_its_step(global int *out) {
    int id = get_global_id(0);
    vstore4((int4) (id + 1), 0, out + id * (FAULTY ? 3 : 4)); // @w
}

// test: two_names
// global: 8
// arg: int[9]
// arg: int[9]
// finds: nothing

// test: two_names
// global: 8
// arg: int[9]
// arg: int[9]
// alias: in out
// finds: RACES w r | in a data race
kernel void two_names(global int *out, global const int *in) {
    int id = get_global_id(0);
    int next = in[id + FAULTY]; // @r
    out[id] = next + 1; // @w
}

// test: read_by_address
// global: 8
// arg: int[9]
// arg: ulong[8]
// finds: RACES w r | in a data race
kernel void read_by_address(global int *out, volatile global ulong *addresses) {
    int id = get_global_id(0);
    addresses[id] = (ulong) (out + id + FAULTY);
    int next = *(global int *) addresses[id]; // @r
    out[id] = next + 1; // @w
}

// test: plain_read_among_atomics
// global: 8
// arg: int[2]
// arg: int[8]
// finds: RACES w r | in a data race
kernel void plain_read_among_atomics(global int *counts, global int *out) {
    atomic_inc(counts); // @w
    out[get_global_id(0)] = counts[!FAULTY]; // @r
}

// test: local_by_column
// global: 4 2
// local: 4 1
// arg: int[8]
// finds: nothing

// test: local_by_column
// global: 4 2
// local: 4 2
// arg: int[8]
// finds: RACES w w | tile
kernel void local_by_column(global int *out) {
    local int tile[8];
    int at = get_local_id(0) + (FAULTY ? 0 : 4 * get_local_id(1));
    tile[at] = get_local_id(1) + 1; // @w
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * 4 + get_global_id(0)] = tile[at];
}

// test: pixel_by_column
// global: 4 2
// arg: image 4 2 1 1 0x10B0 0x10DE float[8]
// finds: RACES w w | in a data race
kernel void pixel_by_column(write_only image2d_t out) {
    int x = get_global_id(0), y = get_global_id(1);
    write_imagef(out, (int2) (x, FAULTY ? 0 : y), (float4) (y + 1)); // @w
}

// test: remainder_comes_round
// global: 8
// arg: int[8]
// arg: uint 8
// finds: RACES w w | out[0]
kernel void remainder_comes_round(global int *out, uint count) {
    uint id = get_global_id(0);
    out[id % (count - FAULTY)] = id + 1; // @w
}

// test: quotient_steps_back
// global: 8
// arg: int[8]
// arg: uint 8
// finds: RACES w w | out[6]
kernel void quotient_steps_back(global int *out, uint count) {
    uint id = get_global_id(0);
    out[id - id / (count - FAULTY)] = id + 1; // @w
}

// test: mask_with_a_gap
// global: 8
// arg: int[16]
// arg: uint 15
// finds: RACES w w | in a data race
kernel void mask_with_a_gap(global int *out, uint mask) {
    uint id = get_global_id(0);
    out[id & (mask - FAULTY)] = id + 1; // @w
}

// test: local_rounds_overlap
// global: 512
// local: 8
// arg: int[512]
// arg: int 3
// finds: RACES w w | tile
kernel void local_rounds_overlap(global int *out, int rounds) {
    local int tile[32];
    int id = get_local_id(0), start = id % 2 * 12 + id / 2;
    for (int i = 0; i < rounds + FAULTY; i++) tile[start + 4 * i] = id + 1; // @w
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[start];
}
