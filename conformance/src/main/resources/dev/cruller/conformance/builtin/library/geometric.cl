// The geometric functions. KernelFile describes the format.

//! test float
//! within 1e-5
//! in float 1 2 2 4 3 -4 12 0
//! out float 19 -5 5 13 12.489996 32 -6 -10 0 0.6 -0.8 0 0 0 1
kernel void test(global const float4 *in, global float *out) {
    float4 a = in[0], b = in[1];
    out[0] = dot(a, b);
    out[1] = dot(a.xy, b.xy);
    out[2] = length(a);
    out[3] = length(b.xyz);
    out[4] = distance(a, b);
    vstore4(cross(a, b), 0, out + 5);
    vstore2(normalize(b.xy), 0, out + 9);
    vstore3(normalize(b.www), 0, out + 11);
    out[14] = normalize(a.w);
}

//! test fast
//! within 0.02
//! in float 3 -4 0 0
//! out float 5 5 0.6 -0.8
kernel void test(global const float2 *in, global float *out) {
    out[0] = fast_length(in[0]);
    out[1] = fast_distance(in[0], in[1]);
    vstore2(fast_normalize(in[0]), 1, out);
}

//! test no-overflow
//! within 1e-5
//! in float 0x3p100 0x4p100 0x3p-100 0x4p-100
//! out float 5 5 0.8 0.8
kernel void test(global const float2 *in, global float *out) {
    out[0] = length(in[0]) * 0x1p-100f;
    out[1] = length(in[1]) * 0x1p100f;
    out[2] = normalize(in[0]).y;
    out[3] = normalize(in[1]).y;
}

//! test double
//! needs cl_khr_fp64
//! within 1e-13
//! in double 1 2 2 0 3 -4 12 0
//! out double 19 3 11.832159566199232 32 -6 -10 0.3333333333333333
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void test(global const double3 *in, global double *out) {
    out[0] = dot(in[0], in[1]);
    out[1] = length(in[0]);
    out[2] = distance(in[0], in[1]);
    vstore3(cross(in[0], in[1]), 1, out);
    out[6] = normalize(in[0]).x;
}
