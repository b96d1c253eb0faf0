// Vector types. KernelFile describes the format.

//! test literals
//! in int 1 2
//! out int 1 1 1 1 1 2 9 2 7 1 2 9 2 1 2 8
kernel void test(global const int *in, global int *out) {
    int2 pair = (int2)(in[0], in[1]);
    int4 mixed = (int4)(pair, 9, pair.y);
    vstore4((int4)(in[0]), 0, out);
    vstore4(mixed, 1, out);
    vstore8((int8)(7, mixed, (int3)(pair, 8)), 1, out);
}

//! test swizzles
//! in int 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
//! out int 15 10 0 0 12 13 14 15 1 5 9 13 3 2 1 0 2 8
kernel void test(global const int16 *in, global int *out) {
    int16 v = *in;
    vstore4(v.sFa00, 0, out);
    vstore4(v.hi.hi, 1, out);
    vstore4(v.odd.even, 2, out);
    vstore4(v.lo.lo.wzyx, 3, out);
    out[16] = v.s012.z;
    out[17] = (v + v).s4;
}

//! test swizzle-assignment
//! inout int 1 2 3 4 5 6 7 8 -> 20 2 3 10 5 0 107 0
kernel void test(global int4 *data) {
    data[0].wx = (int2)(10, 20);
    int4 v = data[1];
    v.odd = 0;
    v.hi.x += 100;
    data[1] = v;
}

//! test three-lanes
//! in float 1 2 3 -1 4 5 6 -1
//! out float 4 10 18
kernel void test(global const float3 *in, global float *out) {
    vstore3(in[0] * in[1], 0, out);
}

//! test comparisons
//! in int 1 5 0 -2
//! out int -1 0 -1 -1 0 0 -1 0 -1 -1 0 0 7 7 7 9 2 8
kernel void test(global const int4 *in, global int *out) {
    int4 v = *in;
    vstore4(v < 3, 0, out);
    vstore4(!v, 1, out);
    vstore4(v && (int4)(1, 1, 1, 0), 2, out);
    // A vector condition looks at each lane's top bit alone.
    vstore4(v ? (int4)(9) : (int4)(7), 3, out);
    out[16] = sizeof(convert_char2(v.xy) == (char)1);
    out[17] = sizeof(convert_float2(v.xy) > 0);
}

//! test scalar-operands
//! in uchar 1 200
//! out int 101 44 2 144 3 202
//! out float 0.5 100
kernel void test(global const uchar2 *in, global int *out, global float2 *real) {
    uchar2 v = *in;
    vstore2(convert_int2(v + (uchar)100), 0, out);
    vstore2(convert_int2(v << (uchar)9), 1, out);
    v++;
    ++v;
    vstore2(convert_int2(v), 2, out);
    *real = convert_float2(*in) / 2;
}

//! test reinterpretation
//! in float 1 -0.0
//! out uint 0x3F800000 0x80000000 0xBF800000 1
kernel void test(global const float2 *in, global uint *out) {
    vstore2(as_uint2(*in), 0, out);
    out[2] = as_uint(as_float(as_int(in->x) | as_int(in->y)));
    out[3] = all(as_float2(as_uchar8(*in)) == *in);
}
