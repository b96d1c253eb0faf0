// test: tail_masked_off
// global: 8
// arg: uint[8] range
// finds: UNSET w d | 'word'
kernel void tail_masked_off(global uint *data) {
    int id = get_global_id(0);
    union { uchar bytes[4]; uint whole; } word; // @d
    for (int i = 0; i < 3; i++) word.bytes[i] = data[id] + i;
    data[id] = (word.whole & (FAULTY ? 0x1ffffff : 0xffffff)) + (word.whole << 8) + (word.whole | 0xff000000) // @w
        + (ushort) word.whole + (rotate(word.whole, 8u) >> 8);
}

void set_byte(uint *words, int at, uint byte) {
    int shift = 8 * (at % 4);
    words[at / 4] = (words[at / 4] & ~(255u << shift)) + (byte << shift);
}

// test: filled_by_bytes
// global: 8
// arg: uint[32]
// arg: int 16
// finds: UNSET w d | 'words'
kernel void filled_by_bytes(global uint *out, int length) {
    uint words[4]; // @d
    for (int i = 0; i < length - FAULTY; i++) set_byte(words, i, i);
    for (int i = 0; i < 4; i++) out[4 * get_global_id(0) + i] = words[i]; // @w
}

// test: filled_by_bits
// global: 8
// arg: ulong[8]
// arg: int 64
// finds: UNSET w d | 'flags'
kernel void filled_by_bits(global ulong *out, int count) {
    ulong flags; // @d
    for (int i = FAULTY; i < count; i++) flags = flags << 1 | (i & 1);
    out[get_global_id(0)] = flags; // @w
}

// test: chosen_bits
// global: 8
// arg: uint[8] range
// arg: uint 255
// finds: UNSET w d | 'old'
kernel void chosen_bits(global uint *data, uint low) {
    int id = get_global_id(0);
    uint old; // @d
    uint some = bitselect(old, data[id], low);
    data[id] = some ^ ((some ^ 7) & ~(low << FAULTY | 1)); // @w
}

// test: one_flag_tested
// global: 8
// arg: int[8] range
// finds: UNSET b d | branches on an unset value
kernel void one_flag_tested(global int *data) {
    local int flags[8];
    int id = get_local_id(0);
    int state; // @d
    flags[id] = state | 4 | INT_MIN;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (flags[7 - id] < 0) data[id]++;
    if (flags[7 - id] & (FAULTY ? 2 : 4)) data[id]++; // @b
}

// test: sign_spreads
// arg: int[1]
// finds: UNSET w d | 'number'
kernel void sign_spreads(global int *out) {
    union { char bytes[2]; short whole; } number; // @d
    number.bytes[FAULTY ? 0 : 1] = 1;
    *out = number.whole >> 16; // @w
}

// test: carry_spreads
// arg: uint[1] 1
// finds: UNSET w d | 'low'
kernel void carry_spreads(global uint *data) {
    uint low; // @d
    *data = ((low & 0xff) + (FAULTY ? *data : *data << 8)) >> 8; // @w
}
