// Gathers from small tables, as in block ciphers and checksums.
// global: 262144
// args: uint[262144] uint[1024] uint[262144]=0
__kernel void run(__global const uint *in, __constant uint *box, __global uint *out) {
    uint x = in[get_global_id(0)];
    for (int round = 0; round < 16; round++)
        x = (box[x & 255] + box[256 + (x >> 8 & 255)] ^ box[512 + (x >> 16 & 255)]) + box[768 + (x >> 24)] + round;
    out[get_global_id(0)] = x;
}
