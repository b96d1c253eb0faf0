// Each format both ways. Expected values follow from the conversion rules and channel tables of the specification.
// options: -cl-std=CL3.0

// BGRA, UNORM_INT8
// test: read_f
// global: 1
// arg: image 1 1 1 1 4278 4306 uchar[4] 0 51 255 102
// arg: float[4]
// expect colors: 1 0.2 0 0.4 ~1

// RG, SNORM_INT8
// test: read_f
// global: 2
// arg: image 2 1 1 1 4274 4304 char[4] -128 127 -127 0
// arg: float[8]
// expect colors: -1 1 0 1 -1 0 0 1

// A, UNORM_INT16
// test: read_f
// global: 2
// arg: image 2 1 1 1 4273 4307 ushort[2] 65535 13107
// arg: float[8]
// expect colors: 0 0 0 1 0 0 0 0.2 ~1

// ARGB, SNORM_INT16
// test: read_f
// global: 1
// arg: image 1 1 1 1 4279 4305 short[4] 32767 -32768 0 4681
// arg: float[4]
// expect colors: -1 0 0.142857143 1 ~1

// RGB, UNORM_SHORT_565
// test: read_f
// global: 1
// arg: image 1 1 1 1 4276 4308 ushort[1] 64161
// arg: float[4]
// expect colors: 1 0.333333333 0.0322580645 1 ~1

// RGB, UNORM_SHORT_555
// test: read_f
// global: 1
// arg: image 1 1 1 1 4276 4309 ushort[1] 33823
// arg: float[4]
// expect colors: 0.0322580645 0 1 1 ~1

// RGBA, UNORM_INT_101010_2
// test: read_f
// global: 1
// arg: image 1 1 1 1 4277 4320 uint[1] 1430261758
// arg: float[4]
// expect colors: 0.333333333 0 1 0.666666667 ~1

// LUMINANCE, HALF_FLOAT
// test: read_f
// global: 1
// arg: image 1 1 1 1 4281 4317 ushort[1] 49408
// arg: float[4]
// expect colors: -2.5 -2.5 -2.5 1

// INTENSITY, FLOAT
// test: read_f
// global: 1
// arg: image 1 1 1 1 4280 4318 float[1] 7.5
// arg: float[4]
// expect colors: 7.5 7.5 7.5 7.5

// sRGBA, UNORM_INT8
// test: read_f
// global: 2
// arg: image 2 1 1 1 4289 4306 uchar[8] 10 11 128 51 0 255 200 255
// arg: float[8]
// expect colors: 0.00303526984 0.00334653576 0.2158605 0.2 0 1 0.57758044 1 ~8

// RA, SIGNED_INT16
// test: read_i
// global: 1
// arg: image 1 1 1 1 4275 4312 short[2] -5 32767
// arg: int[4]
// expect colors: -5 0 0 32767

// ABGR, SIGNED_INT8
// test: read_i
// global: 1
// arg: image 1 1 1 1 4291 4311 char[4] -1 2 -3 4
// arg: int[4]
// expect colors: 4 -3 2 -1

// RG, UNSIGNED_INT32
// test: read_ui
// global: 1
// arg: image 1 1 1 1 4274 4316 uint[2] 4000000000 2
// arg: uint[4]
// expect colors: 4000000000 2 0 1

// BGRA, UNORM_INT8
// test: write_f
// global: 1
// arg: image 1 1 1 1 4278 4306 uchar[4]
// arg: float[4] 2 -1 0.5 nan
// expect image: 128 0 255 0

// RG, SNORM_INT16
// test: write_f
// global: 1
// arg: image 1 1 1 1 4274 4305 short[2]
// arg: float[4] -0.5 1 9 9
// expect image: -16384 32767

// RGB, UNORM_INT_101010
// test: write_f
// global: 1
// arg: image 1 1 1 1 4276 4310 uint[1]
// arg: float[4] 1 0.5 0.25 1
// expect image: 1073217792

// RGB, UNORM_SHORT_565
// test: write_f
// global: 1
// arg: image 1 1 1 1 4276 4308 ushort[1]
// arg: float[4] 0.5 1 0.25 1
// expect image: 34792

// RGBA, HALF_FLOAT
// test: write_f
// global: 1
// arg: image 1 1 1 1 4277 4317 ushort[4]
// arg: float[4] 1 -2.5 1000000 5.96046448e-08
// expect image: 15360 49408 31744 1

// sBGRA, UNORM_INT8
// test: write_f
// global: 2
// arg: image 2 1 1 1 4290 4306 uchar[8]
// arg: float[8] 0.00334653576 0.2158605 3 0.2 0.00303526984 -1 0.57758044 1
// expect image: 255 128 11 51 200 0 10 255

// ARGB, SIGNED_INT8
// test: write_i
// global: 1
// arg: image 1 1 1 1 4279 4311 char[4]
// arg: int[4] -300 300 -3 4
// expect image: 4 -128 127 -3

// RA, UNSIGNED_INT16
// test: write_ui
// global: 1
// arg: image 1 1 1 1 4275 4315 ushort[2]
// arg: uint[4] 4000000000 2 3 4
// expect image: 65535 4

#define BOTH_WAYS(SUFFIX, T) \
    kernel void read_##SUFFIX(read_only image2d_t image, global T *colors) { \
        colors[get_global_id(0)] = read_image##SUFFIX(image, (int2) (get_global_id(0), 0)); \
    } \
    kernel void write_##SUFFIX(write_only image2d_t image, global T *colors) { \
        write_image##SUFFIX(image, (int2) (get_global_id(0), 0), colors[get_global_id(0)]); \
    }

BOTH_WAYS(f, float4)
BOTH_WAYS(i, int4)
BOTH_WAYS(ui, uint4)
