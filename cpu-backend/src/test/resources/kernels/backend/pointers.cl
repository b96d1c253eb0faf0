// options: -cl-std=CL3.0

// test: buffers_swap_in_a_loop
// global: 16
// arg: int[16] range
// arg: int[16]
// arg: int 3
// expect b: 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18
kernel void buffers_swap_in_a_loop(global int *a, global int *b, int rounds) {
    size_t id = get_global_id(0);
    for (int round = 0; round < rounds; round++) {
        b[id] = a[id] + 1;
        global int *old = a;
        a = b;
        b = old;
    }
}

// test: space_varies_by_lane
// global: 9
// arg: int[9] 30
// expect out: 11 21 31
kernel void space_varies_by_lane(global int *out) {
    local int shared[9];
    int id = get_local_id(0), own = 10;
    shared[id] = 20;
    int *choices[3] = {&own, shared + id, out + id};
    *choices[id % 3] += 1;
    out[id] = *choices[id % 3];
}

// test: address_leaves_its_object_and_returns
// global: 4
// arg: int[4] 5 6 7 8
// arg: ulong[4]
// expect data: 6 7 8 9
// unordered: addresses differ between runs
kernel void address_leaves_its_object_and_returns(global int *data, global ulong *kept) {
    size_t id = get_global_id(0);
    kept[id] = (ulong) data - 64;
    ((global int *) kept[id])[16 + id]++;
}

// test: private_array_is_filled_and_copied
// global: 19
// arg: int[19] range
// expect data: 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25
typedef struct { int cells[100]; } Table;
kernel void private_array_is_filled_and_copied(global int *data) {
    int id = get_global_id(0);
    Table first = {0};
    first.cells[data[id]] = id;
    first.cells[99 - data[id] / 100] = 7;
    Table second = first;
    data[id] = second.cells[id] + second.cells[99] + second.cells[id + 1];
}

// test: narrow_elements_move_as_vectors
// global: 32
// arg: char[32] -128 -1 0 127
// arg: uchar[32] 128 255 0 127
// arg: short[32] -32768 -1 0 32767
// arg: ushort[32] 32768 65535 0 32767
// expect c: -64 -1 0 63
// expect uc: 64 127 0 63
// expect s: -16384 -1 0 16383
// expect us: 16384 32767 0 16383
kernel void narrow_elements_move_as_vectors(global char *c, global uchar *uc, global short *s, global ushort *us) {
    size_t id = get_global_id(0);
    c[id] >>= 1;
    uc[id] >>= 1;
    s[id] >>= 1;
    us[id] >>= 1;
}

// test: partial_last_element
// global: 32
// arg: ushort[16032] 1
// arg: ushort[16032]
// arg: int[32] 3 249 17 8
// expect out: 1
typedef struct __attribute__((packed)) { int counts[250]; short tail; } Odd;
kernel void partial_last_element(global const Odd *in, global Odd *out, global const int *at) {
    size_t g = get_global_id(0);
    Odd own = in[g];
    own.counts[at[g]] = own.counts[at[31 - g]];
    out[g] = own;
}

// test: from_null
// global: 32
// arg: int[32]
// arg: int[32]
// expect out: 5
kernel void from_null(global int *table, global int *out) {
    size_t g = get_global_id(0), at = g * 19 % 32;
    *(global int *) ((global char *) 0 + (ulong) &table[at]) = 5;
    out[g] = table[at];
}
