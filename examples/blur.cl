// A Gaussian blur from one image to another. Run mandelbrot.cl first for a picture, or bring your own.
//
//   ./cruller run examples/blur.cl --global 960x640 sigma=2 source=@mandelbrot.png target=image --save target=blurred.png

constant sampler_t at_edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void blur(float sigma, read_only image2d_t source, write_only image2d_t target)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    int radius = (int)ceil(2 * sigma);

    float4 sum = 0;
    float weights = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            float weight = exp(-(dx * dx + dy * dy) / (2 * sigma * sigma));
            sum += weight * read_imagef(source, at_edge, pixel + (int2)(dx, dy));
            weights += weight;
        }
    }
    write_imagef(target, pixel, sum / weights);
}
