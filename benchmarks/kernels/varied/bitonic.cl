// A sorting network in local memory: 36 barriers, and partners found by XOR.
// global: 262144
// local: 256
// args: uint[262144] uint[262144]=0
__kernel void run(__global const uint *in, __global uint *out) {
    __local uint keys[256];
    uint id = get_local_id(0);
    keys[id] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint size = 2; size <= 256; size <<= 1) {
        for (uint gap = size >> 1; gap > 0; gap >>= 1) {
            uint own = keys[id], other = keys[id ^ gap];
            bool keepsLow = ((id & size) == 0) == ((id & gap) == 0);
            barrier(CLK_LOCAL_MEM_FENCE);
            keys[id] = keepsLow ? min(own, other) : max(own, other);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    out[get_global_id(0)] = keys[id];
}
