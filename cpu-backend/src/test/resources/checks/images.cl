// options: -cl-std=CL3.0

#define NEAREST (CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST)
#define X ((int) get_global_id(0))
#define Y ((int) get_global_id(1))

// test: write_past_the_edge
// global: 8 4
// arg: image 7 4 1 1 0x10B0 0x10DE float[28]
// finds: IMAGES w | outside argument 0 'out', which has 7 by 4 pixels
// finds: IMAGES w | writes pixel (7,
kernel void write_past_the_edge(write_only image2d_t out) {
    if (FAULTY || X < get_image_width(out)) write_imagef(out, (int2) (X, Y), 1); // @w
}

// test: write_past_the_layers
// global: 4
// arg: image 4 1 1 2 0x10B0 0x10D9 int[8]
// finds: IMAGES w | in layer 2, outside argument 0 'out', which has 2 layers of 4 pixels
kernel void write_past_the_layers(write_only image1d_array_t out) {
    write_imagei(out, (int2) (X, 1 + FAULTY), 1); // @w
}

// test: read_outside
// global: 4
// arg: image 4 2 2 1 0x10B0 0x10DE float[16]
// arg: float[4]
// finds: IMAGES a | reads pixel (-1, 0, 0), outside
// finds: IMAGES b | reads pixel (0, 0, 2)
// finds: IMAGES c | reads at (4.5, 0.0, 0.0)
kernel void read_outside(read_only image3d_t in, global float *out) {
    const sampler_t sampler = NEAREST | (FAULTY ? CLK_ADDRESS_NONE : CLK_ADDRESS_CLAMP);
    out[X] = read_imagef(in, (int4) (X - FAULTY, 0, 0, 0)).x; // @a
    out[X] += read_imagef(in, sampler, (int4) (0, 0, X == 1 ? 2 : 0, 0)).x; // @b
    out[X] += read_imagef(in, sampler, (float4) (X + 1.5f, 0, 0, 0)).x; // @c
}

// A sampler clamps the layer, and a linear one reaches both edges.
// test: read_normalized_outside
// global: 5
// arg: image 4 2 1 2 0x10B0 0x10DE float[16]
// arg: sampler 0x21
// arg: float[5]
// finds: IMAGES r | reads at the normalized coordinates (1.25, 0.5) in layer 7.0
kernel void read_normalized_outside(read_only image2d_array_t in, sampler_t sampler, global float *out) {
    out[X] = read_imagef(in, sampler, (float4) ((X + FAULTY) / 4.0f, 0.5f, 7, 0)).x; // @r
}

// test: read_at_nan
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: float[4] 0 1 nan 3
// finds: IMAGES r | but coordinates must be finite
kernel void read_at_nan(read_only image1d_t in, global float *at) {
    const sampler_t sampler = NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
    at[X] = read_imagef(in, sampler, FAULTY || !isnan(at[X]) ? at[X] : 9).x; // @r
}

// test: wrong_function
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10D2 uchar[4]
// arg: image 4 1 1 1 0x10B0 0x10DA uchar[4]
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: float[4]
// finds: IMAGES a | calls read_imageui on argument 0 'unorm', whose channel type CL_UNORM_INT8 needs read_imagef
// finds: IMAGES b | calls write_imagei on argument 1 'bytes', whose channel type CL_UNSIGNED_INT8 needs write_imageui
// finds: IMAGES c | calls read_imageh on argument 2 'floats'
kernel void wrong_function(read_only image1d_t unorm, write_only image1d_t bytes, read_only image1d_t floats,
                           global float *out) {
#if FAULTY
    out[X] = read_imageui(unorm, X).x; // @a
    write_imagei(bytes, X, 1); // @b
    out[X] += read_imageh(floats, X).x; // @c
#else
    out[X] = read_imageh(unorm, X).x + read_imagef(floats, X).x;
    write_imageui(bytes, X, 1);
#endif
}

// test: forbidden_samplers
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: image 4 1 1 1 0x10B0 0x10D9 int[4]
// arg: float[4]
// finds: IMAGES a | integer coordinates need CLK_FILTER_NEAREST
// finds: IMAGES b | integer coordinates cannot be normalized
// finds: IMAGES c | integers cannot be filtered
// finds: IMAGES d | an addressing mode that repeats
kernel void forbidden_samplers(read_only image1d_t floats, read_only image1d_t ints, global float *out) {
    const sampler_t linear = CLK_ADDRESS_CLAMP | (FAULTY ? CLK_FILTER_LINEAR : CLK_FILTER_NEAREST);
    const sampler_t normalized = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST | FAULTY * CLK_NORMALIZED_COORDS_TRUE;
    const sampler_t repeating = NEAREST | (FAULTY ? CLK_ADDRESS_REPEAT : CLK_ADDRESS_CLAMP);
    out[X] = read_imagef(floats, linear, X).x; // @a
    out[X] += read_imagef(floats, normalized, X).x; // @b
    out[X] += read_imagei(ints, linear, X + 0.5f).x; // @c
    out[X] += read_imagef(floats, repeating, X + 0.5f).x; // @d
}

// test: two_normalizations
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: float[4]
// finds: IMAGES a b | with both normalized and unnormalized coordinates
float4 fetch(read_only image1d_t image, sampler_t sampler) {
    return read_imagef(image, sampler, 0.5f); // @a
}

kernel void two_normalizations(read_only image1d_t in, global float *out) {
    const sampler_t first = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    const sampler_t second = !FAULTY * CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    out[X] = fetch(in, first).x;
    out[X] += read_imagef(in, second, 0.5f).x; // @b
}

// test: in_place
// global: 2
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// alias: again in
// alias: same in
// finds: IMAGES w w | but the same image is
kernel void in_place(read_only image1d_t in, read_only image1d_t again, write_only image1d_t same,
                     write_only image1d_t out) {
#if FAULTY
    write_imagef(same, X + 2, read_imagef(in, X)); // @w
#else
    write_imagef(out, X, read_imagef(in, X) + read_imagef(again, X));
#endif
}

// test: read_back
// global: 4 2
// arg: image 4 2 1 1 0x10B0 0x10DE float[8]
// finds: IMAGES w r | with no atomic_work_item_fence for CLK_IMAGE_MEM_FENCE
kernel void read_back(read_write image2d_t image) {
    int2 at = (int2) (X, Y);
    write_imagef(image, at, read_imagef(image, at) + 1); // @w
    atomic_work_item_fence(FAULTY ? CLK_GLOBAL_MEM_FENCE : CLK_IMAGE_MEM_FENCE, memory_order_acq_rel,
                           memory_scope_work_item);
    float4 color = read_imagef(image, at); // @r
    write_imagef(image, at, color * 2);
}

// test: read_a_neighbour
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10DE float[4]
// arg: float[4]
// finds: IMAGES w r | with no barrier for CLK_IMAGE_MEM_FENCE
kernel void read_a_neighbour(read_write image1d_t image, global float *out) {
    write_imagef(image, X, X); // @w
    work_group_barrier(FAULTY ? CLK_GLOBAL_MEM_FENCE : CLK_IMAGE_MEM_FENCE);
    out[X] = read_imagef(image, X ^ 1).x; // @r
}

// The border has a colour, whatever lies beside it.
// test: unwritten_pixels
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10D2 uchar[4]
// arg: float[4]
// unset: in
// finds: UNSET r r | argument 0 'in' that nothing had written
kernel void unwritten_pixels(read_only image1d_t in, global float *out) {
    const sampler_t sampler = NEAREST | CLK_ADDRESS_CLAMP;
    out[X] = read_imagef(in, sampler, FAULTY ? X : X + 4).x; // @r
}

// At the centre of a border pixel, a linear filter gives the pixel beside it no weight.
// test: weightless_pixels
// global: 1
// arg: image 4 1 1 1 0x10B0 0x10D2 uchar[4]
// arg: float[4]
// unset: in
// finds: UNSET r r | argument 0 'in' that nothing had written
kernel void weightless_pixels(read_only image1d_t in, global float *out) {
    const sampler_t sampler = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    out[X] = read_imagef(in, sampler, X - (FAULTY ? 0.25f : 0.5f)).x; // @r
}

// test: racing_pixels
// global: 2
// arg: image 4 3 1 1 0x10B5 0x10D2 uchar[48]
// finds: RACES w w | writes pixel (3, 2) of argument 0 'out'
kernel void racing_pixels(write_only image2d_t out) {
    write_imagef(out, (int2) (3, FAULTY ? 2 : X), X); // @w
}
