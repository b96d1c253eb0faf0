// Vector loads and stores. KernelFile describes the format.

//! test unaligned
//! in short 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
//! inout short -1*26 -> -1 -1 -1 -1 7 8 9 -1 -1 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 -1
kernel void test(global const short *in, global short *out) {
    vstore3(vload3(2, in + 1), 1, out + 1);
    vstore16(vload16(0, in + 1), 0, out + 9);
}

//! test address-spaces
//! in long 1 2 3 4
//! out long 3 4 3 4
kernel void test(constant long *in, global long *out) {
    local long shared[4];
    long own[5];
    vstore4(vload4(0, in), 0, shared);
    vstore2(vload2(1, shared), 0, own + 1);
    vstore2(vload2(0, own + 1), 1, own + 1);
    vstore4(vload4(0, own + 1), 0, out);
}

//! test load-half
//! in ushort 0x3C00 0xC100 0x0001 0x7BFF 0x7C00 0x8000 0x3555 0x7E00
//! out float 0x1p-24 1 -2.5 0x1p-24 65504 65504 inf -0.0 inf -0.0 0x1.554p-2 nan
kernel void test(global const half *in, global float *out) {
    out[0] = vload_half(2, in);
    vstore4(vload_half4(0, in), 0, out + 1);
    vstore3(vload_half3(1, in), 0, out + 5);
    vstore3(vloada_half3(1, in), 0, out + 8);
    out[11] = vload_half(7, in);
}

//! test store-half
//! in float 0x1.002p0 -0x1.006p0 70000 0x1.8p-25
//! inout ushort 0*24 -> 0x3C00 0xBC02 0x7C00 1 0x3C00 0xBC01 0x7BFF 0 0x3C01 0xBC01 0x7C00 1 0x3C00 0xBC02 0x7BFF 0 0x3C00 0xBC02 0x7C00 0 0 0xBC02 0 0
kernel void test(global const float4 *in, global half *out) {
    vstore_half4(*in, 0, out);
    vstore_half4_rtz(*in, 1, out);
    vstore_half4_rtp(*in, 2, out);
    vstore_half4_rtn(*in, 3, out);
    vstorea_half3_rte((*in).xyz, 4, out);
    // That may have written a fourth lane.
    vstore_half(0.0f, 19, out);
    vstore_half((*in).y, 21, out);
}
