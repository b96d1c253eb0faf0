// uchar4 pixels: one picture over another.
// global: 2097152
// args: uchar[8388608] uchar[8388608] uchar[8388608]=0
__kernel void run(__global const uchar4 *top, __global const uchar4 *bottom, __global uchar4 *out) {
    size_t i = get_global_id(0);
    uint4 a = convert_uint4(top[i]), b = convert_uint4(bottom[i]);
    out[i] = convert_uchar4((a * a.w + b * (255 - a.w) + 127) / 255);
}
