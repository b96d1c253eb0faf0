// The kernels of ImageKernelChecks, which defines one of the macros. Pixel number i of a ramp holds (i + 1, 0, 0, 1).

#ifdef ADDRESSING
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
// All samplers of one image must agree on whether coordinates are normalized, so there are two ramps.
kernel void test(global float *out, read_only image2d_t ramp, read_only image2d_t twin, sampler_t repeat) {
    out[0] = read_imagef(ramp, (int2)(2, 1)).x;
    out[1] = read_imagef(ramp, edge, (float2)(2.9f, 1.1f)).x;
    out[2] = read_imagef(ramp, edge, (int2)(-3, -1)).x;
    out[3] = read_imagef(ramp, edge, (int2)(9, 2)).x;
    out[4] = read_imagef(ramp, border, (int2)(4, 0)).x;
    out[5] = read_imagef(ramp, border, (float2)(-0.5f, 0.5f)).w;
    out[6] = read_imagef(twin, repeat, (float2)(1.375f, 0.25f)).x;
    out[7] = read_imagef(twin, repeat, (float2)(-0.125f, 0.25f)).x;
    out[8] = read_imagef(twin, mirror, (float2)(1.375f, 0.25f)).x;
    out[9] = read_imagef(twin, mirror, (float2)(-0.125f, 0.25f)).x;
}
#endif

#ifdef LINEAR
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
kernel void test(global float *out, read_only image2d_t flat, read_only image3d_t solid) {
    out[0] = read_imagef(flat, edge, (float2)(0.5f, 0.5f)).x;
    out[1] = read_imagef(flat, edge, (float2)(0.75f, 0.5f)).x;
    out[2] = read_imagef(flat, edge, (float2)(1.0f, 1.0f)).x;
    out[3] = read_imagef(flat, edge, (float2)(5.0f, 5.0f)).x;
    out[4] = read_imagef(flat, border, (float2)(0.0f, 0.5f)).x;
    out[5] = read_imagef(solid, edge, (float4)(1.0f, 1.0f, 1.0f, 0.0f)).x;
}
#endif

#ifdef FORMATS
kernel void test(global float *out, image2d_t rgba, image2d_t bgra, image2d_t chars, image2d_t uints, image2d_t halves) {
    int2 at = 0;
    vstore4(read_imagef(rgba, at), 0, out);
    vstore4(read_imagef(bgra, at), 1, out);
    vstore4(convert_float4(read_imagei(chars, at)), 2, out);
    vstore4(convert_float4(read_imageui(uints, at)), 3, out);
    vstore4(read_imagef(halves, at), 4, out);
    out[20] = get_image_channel_order(bgra) == CLK_BGRA;
    out[21] = get_image_channel_data_type(halves) == CLK_HALF_FLOAT;
}
#endif

#ifdef SHAPES
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void test(global float *out, image1d_t line, image1d_array_t lines, image2d_array_t planes, image3d_t solid) {
    out[0] = read_imagef(line, 3).x;
    out[1] = read_imagef(lines, (int2)(1, 2)).x;
    // A layer's coordinate is rounded to the nearest, and clamped.
    out[2] = read_imagef(planes, edge, (float4)(1.5f, 2.5f, 1.6f, 0.0f)).x;
    out[3] = read_imagef(planes, edge, (int4)(1, 0, 9, 0)).x;
    out[4] = read_imagef(solid, (int4)(3, 1, 1, 0)).x;
    out[5] = get_image_width(line);
    out[6] = get_image_array_size(lines);
    out[7] = get_image_array_size(planes);
    out[8] = get_image_height(planes);
    vstore4(convert_float4(get_image_dim(solid)), 0, out + 9);
}
#endif

#ifdef WRITE
kernel void test(write_only image2d_t normalised, write_only image2d_t chars, write_only image2d_t uchars) {
    write_imagef(normalised, (int2)(0), (float4)(-1.0f, 0.2f, 1.0f, 7.0f));
    write_imagei(chars, (int2)(0), (int4)(-300, -5, 5, 300));
    write_imageui(uchars, (int2)(0), (uint4)(0, 5, 255, 256));
}
#endif

#ifdef READ_WRITE
kernel void test(read_write image2d_t image) {
    int2 at = (int2)(get_global_id(0), 0);
    write_imagef(image, at, 3 * read_imagef(image, at));
}
#endif
