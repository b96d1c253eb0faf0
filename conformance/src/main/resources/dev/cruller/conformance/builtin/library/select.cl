// Functions that choose among lanes and bits. KernelFile describes the format.

//! test select
//! in int 1 0 -1 0x80000000
//! out int 7 5 5 5 7 7 1 0 1 0
//! out float 1 1 2 2 -3
kernel void test(global const int4 *in, global int *out, global float *real) {
    int4 mask = *in;
    // A scalar condition is true when it is not zero; a lane, when its top bit is set.
    out[0] = select(5, 7, mask.x);
    out[1] = select(5, 7, mask.y);
    vstore4(select((int4)(5), (int4)(7), mask), 0, out + 2);
    out[6] = any(mask);
    out[7] = all(mask);
    out[8] = all(mask.zw);
    out[9] = any(mask.x);
    vstore4(select((float4)(1), (float4)(2), as_uint4(mask)), 0, real);
    real[4] = bitselect(3.0f, -1.0f, as_float(mask.w));
}

//! test shuffle
//! in uint 3 0 5 14
//! out int 13 10 11 12 13 10 21 22 11 10 11 10
kernel void test(global const uint4 *in, global int4 *out) {
    int4 a = (int4)(10, 11, 12, 13), b = a + 10;
    out[0] = shuffle(a, *in);
    out[1] = shuffle2(a, b, *in);
    out[2] = convert_int4(shuffle(convert_char2(a.xy), convert_uchar4(*in)));
}

//! test scalar-with-vector
//! in float -1 0.25 0.75 3
//! within 1e-5
//! out float 0 0.25 0.75 1 0.5 0.5 0.75 3 0 0 1 1 -0.5 0.125 0.375 1.5 0 0.15625 0.84375 1 -4 1 3 12
kernel void test(global const float4 *in, global float4 *out) {
    out[0] = clamp(*in, 0.0f, 1.0f);
    out[1] = fmax(*in, 0.5f);
    out[2] = step(0.5f, *in);
    out[3] = mix(*in, (float4)(0), 0.5f);
    out[4] = smoothstep(0.0f, 1.0f, *in);
    out[5] = ldexp(*in, 2);
}
