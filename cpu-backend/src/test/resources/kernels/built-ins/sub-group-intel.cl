// Intel's shuffles and block accesses, in one sub-group of eight.

// test: shuffles
// global: 8
// arg: int[24]
// expect out: 3 4 5 6 7 10 11 12 16 17 0 1 2 3 4 5 1 0 3 2 5 4 7 6
__attribute__((intel_reqd_sub_group_size(8)))
kernel void shuffles(global uint *out) {
    uint id = get_sub_group_local_id();
    intel_sub_group_block_write2(out, (uint2) (
            intel_sub_group_shuffle_down(id, id + 10, 3), intel_sub_group_shuffle_up(id + 10, id, 2)));
    out[16 + id] = intel_sub_group_shuffle_xor((short2) (0, id), 1).y;
}

// A block read repeats the edge, and a block write stops there.
// test: blocks
// global: 8
// arg: image 6 2 1 1 4272 4316 uint[12] range
// arg: image 7 2 1 1 4272 4316 uint[14] 99
// expect to: 99 99 99 99 99 99 99 2 3 4 5 5 5 5
__attribute__((intel_reqd_sub_group_size(8)))
kernel void blocks(read_only image2d_t from, write_only image2d_t to) {
    intel_sub_group_block_write2(to, (int2) (0, 1), intel_sub_group_block_read2(from, (int2) (8, 0)));
}
