// options: -DWORST_PRECISION

// A linear filter has weights in steps of 1/256, as measured on an NVIDIA H200.
// test: weights
// global: 3
// arg: image 2 1 1 1 0x10B0 0x10DE float[2] 0 1
// arg: float[3] 0.001 0.1 0.3333
// expect at: 0 0.1015625 0.33203125
kernel void weights(read_only image2d_t ramp, global float *at) {
    const sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    int id = get_global_id(0);
    at[id] = read_imagef(ramp, linear, (float2) (0.5f + at[id], 0.5f)).x;
}
