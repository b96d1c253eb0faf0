// options: -cl-std=CL3.0

#define ID ((int) get_global_id(0))
#define LANE get_sub_group_local_id()

// test: ballots_and_deltas
// global: 16
// arg: int[16]
// finds: GROUPS b | gives the ballot
// finds: GROUPS r | gives the delta
kernel void ballots_and_deltas(global int *out) {
    for (int i = 0; i < 3; i++) {
        if (LANE > i) out[ID] += sub_group_inverse_ballot((uint4) (FAULTY ? LANE : i, 0, 0, 0)); // @b
        out[ID] += sub_group_rotate(ID, FAULTY ? LANE : i + get_sub_group_id()); // @r
    }
}

// No barrier lies between the turns of the loop.
// test: blocks
// global: 32
// local: 32
// arg: uint[256]
// arg: image 64 4 1 1 0x10B0 0x10DC uint[256]
// arg: uint[32]
// finds: GROUPS p | gives the address 64 bytes
// finds: GROUPS i | gives the row
kernel void blocks(global uint *in, read_only image2d_t image, global uint *out) {
    for (int i = 0; i < out[ID] + 3; i++) {
        int block = FAULTY ? LANE % 2 : i + get_sub_group_id();
        out[ID] += intel_sub_group_block_read(in + 16 * block); // @p
        out[ID] += intel_sub_group_block_read(image, (int2) (0, block)); // @i
    }
}

// test: misplaced_blocks
// global: 8
// local: 8
// arg: ushort[32]
// arg: uint[8]
// arg: uint[16]
// finds: GROUPS r r | undefined value
// finds: GROUPS w w | undefined value
kernel void misplaced_blocks(global ushort *in, global uint *out, global uint *more) {
    out[ID] = intel_sub_group_block_read_us2(in + (FAULTY ? 1 : 2)).y; // @r
    intel_sub_group_block_write(more + (FAULTY ? 1 : 4), LANE); // @w
}
