// Addressing and filtering. Expected values follow from the formulas of the specification.
// options: -cl-std=CL3.0

// Clamp to edge, nearest
// test: row
// global: 6
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 18
// arg: float[6] -1e30 -0.5 1.99 3.5 4 inf
// finds: IMAGES
// expect at: 10 10 20 40 40 40

// Clamp to border, nearest
// test: row
// global: 6
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 20
// arg: float[6] -1e30 -0.5 0 3.5 4 inf
// finds: IMAGES
// expect at: 0 0 10 40 0 0

// Clamp to edge, linear
// test: row
// global: 5
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 34
// arg: float[5] 0 1 2.75 4 1e30
// expect at: 10 15 32.5 40 40

// Clamp to border, linear
// test: row
// global: 4
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 36
// arg: float[4] -0.5 0 1 4.25
// expect at: 0 5 15 10

// Repeat, nearest
// test: row
// global: 4
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 23
// arg: float[4] -0.125 1 2.375 -1e-20
// expect at: 40 10 20 10

// Repeat, linear
// test: row
// global: 3
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 39
// arg: float[3] 0 0.9375 -1.75
// expect at: 25 32.5 15

// Mirrored repeat, nearest
// test: row
// global: 4
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 25
// arg: float[4] -0.125 1 1.375 2.375
// expect at: 10 40 30 20

// Mirrored repeat, linear
// test: row
// global: 4
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 41
// arg: float[4] 0 1 1.25 -0.25
// expect at: 10 40 35 15

// Undefined coordinates do not fault.
// test: row
// global: 4
// arg: image 4 1 1 1 4272 4318 float[4] 10 20 30 40
// arg: sampler 33
// arg: float[4] nan -inf 1e30 -7
// finds: IMAGES
// expect at: _
kernel void row(read_only image1d_t image, sampler_t sampler, global float *at) {
    at[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]).x;
}

constant sampler_t smooth = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

// The border of an image without alpha is opaque.
// test: volume
// arg: image 2 2 2 1 4272 4318 float[8] range
// arg: float[8]
// expect out: 3.25 0 0 1 0 0 0 1
kernel void volume(read_only image3d_t image, global float4 *out) {
    out[0] = read_imagef(image, smooth, (float4) (0.75f, 1.5f, 0.75f, 0));
    out[1] = read_imagef(image, smooth, (float4) (0.5f, 0.5f, 9, 0));
}

// A layer is rounded to even and clamped, and is never filtered or a border.
// test: layers
// global: 5
// arg: image 2 1 1 3 4272 4318 float[6] range
// arg: float[5] -3 0.5 0.6 1.5 9
// expect at: 0.5 0.5 2.5 4.5 4.5
kernel void layers(read_only image1d_array_t image, global float *at) {
    at[get_global_id(0)] = read_imagef(image, smooth, (float2) (1, at[get_global_id(0)])).x;
}

// Writes outside the image are dropped.
// test: outside
// global: 4 3 4
// arg: image 2 1 1 2 4272 4313 int[4]
// expect image: 2 3 12 13
// finds: IMAGES
kernel void outside(write_only image2d_array_t image) {
    int4 at = (int4) (get_global_id(0), get_global_id(1), get_global_id(2), 0) - 1;
    write_imagei(image, at, (int4) (at.x + 100 * at.y + 10 * at.z + get_image_array_size(image)));
}

// test: queries
// arg: image 3 2 4 1 4274 4306 uchar[48]
// arg: int[6]
// expect out: 3 2 4 0 1 1
kernel void queries(read_only image3d_t image, global int *out) {
    vstore4(get_image_dim(image), 0, out);
    out[4] = get_image_channel_order(image) == CLK_RG;
    out[5] = get_image_channel_data_type(image) == CLK_UNORM_INT8;
}
