// Integer and math functions that came after OpenCL 1.2, or that no table can describe. KernelFile describes the format.

//! test ctz
//! needs 3.0
//! in int 0 1 0x80000000 48
//! out int 32 0 31 4 8 64
kernel void test(global const int4 *in, global int *out) {
    vstore4(ctz(*in), 0, out);
    out[4] = ctz((uchar)(*in).x);
    out[5] = ctz((ulong)(*in).x);
}

//! test bit-fields
//! needs 3.0 cl_khr_extended_bit_ops
//! in uint 0x12345678
//! out uint 0x1E6A2C48 0x56 0xFFFFFFF8 0x12345AB8 0
kernel void test(global const uint *in, global uint *out) {
    out[0] = bit_reverse(*in);
    out[1] = bitfield_extract_unsigned(*in, 8, 8);
    out[2] = bitfield_extract_signed(*in, 0, 4);
    out[3] = bitfield_insert(*in, 0xFABu, 4, 8);
    out[4] = bitfield_extract_unsigned(*in, 8, 0);
}

//! test integer-dot-product
//! needs cl_khr_integer_dot_product __opencl_c_integer_dot_product_input_4x8bit
//! in uchar 1 2 3 255
//! out uint 65039 15 0xFFFFFFFF 30
kernel void test(global const uchar4 *in, global uint *out) {
    out[0] = dot(*in, *in);
    out[1] = dot(as_char4(*in), as_char4(*in));
    out[2] = dot_acc_sat(*in, *in, 0xFFFFFF00u);
    out[3] = dot_4x8packed_uu_uint(0x01020304u, 0x01020304u);
}

//! test nan-and-nextafter
//! in float 1 0 2
//! out float nan 0x1.000002p0 0x1.fffffep-1 1 0x1.fffffep127
kernel void test(global const float *in, global float *out) {
    out[0] = nan((uint)in[0]);
    out[1] = nextafter(in[0], in[2]);
    out[2] = nextafter(in[0], in[1]);
    out[3] = nextafter(in[0], in[0]);
    out[4] = nextafter(INFINITY, in[1]);
}

//! test work-group-arithmetic
//! needs cl_khr_work_group_uniform_arithmetic __opencl_c_work_group_collective_functions
//! global 4
//! local 4
//! in int 3 5 6 0
//! out int 3 1 0 3 -1 0 3 0 7 3 0 0 1 1 0 1 0 1 1 0 1 15 3 0 1 3 0 7 3 7 6 3 0 1 1 0 1 1 1 0 1 1 90 15 0 0 1 0 7 7 7 0 6 0 1 1 0 1 1 1 1 0 1 0 90 0 0 0 0 7 7 7 0 0 0 0 1 0 1 1 1 1 1 1
#define FORMS(OP, TRUTH) \
    *out++ = TRUTH work_group_scan_inclusive_##OP(x); \
    *out++ = TRUTH work_group_scan_exclusive_##OP(x); \
    *out++ = TRUTH work_group_reduce_##OP(x);
kernel void test(global const int *in, global int *out) {
    int x = in[get_local_id(0)];
    out += 21 * get_local_id(0);
    FORMS(mul, +) FORMS(and, +) FORMS(or, +) FORMS(xor, +)
    FORMS(logical_and, !!) FORMS(logical_or, !!) FORMS(logical_xor, !!)
}

//! test work-group-products
//! needs cl_khr_work_group_uniform_arithmetic __opencl_c_work_group_collective_functions
//! global 3
//! local 3
//! out float -1.5 3.75 -13.125
//! out ulong 65536 4294967296 281474976710656
kernel void test(global float *fractions, global ulong *wide) {
    int id = get_local_id(0);
    fractions[id] = work_group_scan_inclusive_mul(-1.5f - id);
    wide[id] = work_group_scan_inclusive_mul(65536UL);
}
