// Scalar types, literals and conversions. KernelFile describes the format.

//! test sizes
//! out int 1 2 4 8 4 16 32 128 16 1 1
kernel void test(global int *out) {
    out[0] = sizeof(char);
    out[1] = sizeof(unsigned short);
    out[2] = sizeof(uint);
    out[3] = sizeof(long);
    out[4] = sizeof(float);
    out[5] = sizeof(float3);
    out[6] = sizeof(short16);
    out[7] = sizeof(ulong16);
    out[8] = vec_step(char16);
    out[9] = (char)200 < 0;
    out[10] = sizeof(size_t) == sizeof(global int *);
}

//! test literals
//! out long 255 8 65 10 127 4294967295 -1 2147483648 8 4 3 98
//! out float 0.5 12 1000 0x1p-126 inf
kernel void test(global long *out, global float *real) {
    out[0] = 0xFF;
    out[1] = 010;
    out[2] = 'A';
    out[3] = '\n';
    out[4] = '\x7f';
    out[5] = 0xFFFFFFFF;
    out[6] = 18446744073709551615UL;
    out[7] = 2147483648;
    out[8] = sizeof(2147483648);
    out[9] = sizeof(0x80000000);
    out[10] = sizeof("a" "b");
    out[11] = "abc"[1];
    real[0] = .5f;
    real[1] = 0x1.8p3f;
    real[2] = 1e3f;
    real[3] = FLT_MIN;
    real[4] = INFINITY;
}

//! test promotions
//! in int -1 200 3
//! out long 400 0 1 4294967295 -201 -56 1 1600 0 -3 1
kernel void test(global const int *in, global long *out) {
    uchar byte = in[1];
    uint unsigned_three = in[2];
    out[0] = byte + byte;
    out[1] = in[0] < unsigned_three;
    out[2] = (long)in[0] < unsigned_three;
    out[3] = in[0] * (unsigned_three - 2);
    out[4] = ~byte;
    out[5] = (char)byte;
    out[6] = (bool)(in[1] * 256);
    out[7] = byte << 35;
    out[8] = !byte;
    out[9] = (int)(in[0] * 3.9f);
    out[10] = (in[0] ? in[0] : unsigned_three) > 0;
}

//! test assignment-operators
//! in int 7 250
//! out int 7 9 4 2 5 17 14
kernel void test(global const int *in, global int *out) {
    int x = in[0];
    out[0] = x++;
    out[1] = ++x;
    uchar byte = in[1];
    byte += 10;
    out[2] = byte;
    x %= in[0];
    out[3] = x;
    x *= 2.75f;
    out[4] = x;
    x <<= 2, x ^= 5;
    out[5] = x;
    int values[2] = {10, 20}, i = 0;
    values[i++] += 3;
    out[6] = values[0] + i;
}

//! test value-arguments
//! value char -3
//! value ulong 0x100000002
//! value short 4 5 6 0
//! value float 1.5 2.5
//! out long -3 4294967298 15 4
kernel void test(char a, ulong b, short3 c, float2 d, global long *out) {
    out[0] = a;
    out[1] = b;
    out[2] = c.x + c.y + c.z;
    out[3] = d.x + d.y;
}

//! test double
//! needs cl_khr_fp64
//! value double 0.1
//! out double 0.30000000000000004 0.10000000149011612 9007199254740992 0x1p-1074 3.141592653589793
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void test(double tenth, global double *out) {
    out[0] = tenth + 0.2;
    out[1] = (float)tenth;
    out[2] = (ulong)(tenth * 10) + (1UL << 53);
    out[3] = DBL_MIN * (DBL_EPSILON * (tenth * 10));
    out[4] = M_PI;
}

//! test half
//! needs cl_khr_fp16
//! in half 1.5 2048
//! out half 3.75 2048 65504 -3 0.75
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void test(global const half *in, global half *out) {
    out[0] = in[0] * 2.5h;
    out[1] = in[1] + 0.5h;
    out[2] = HALF_MAX;
    half2 pair = (half2)(-2.0h, 0.5h) * in[0];
    out[3] = pair.x;
    out[4] = pair.y;
}
