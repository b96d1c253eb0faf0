// Draws the Mandelbrot set, with colours that follow a smoothed count of the steps to escape.
//
//   ./cruller run examples/mandelbrot.cl --global 960x640 centre=-0.6,0 width=3.6 picture=image --save picture=mandelbrot.png

#define MAX_STEPS 256
#define ESCAPE 256.0f

float3 shade(float steps)
{
    float phase = 0.9f * sqrt(steps);
    float3 colour = 0.5f + 0.5f * cos(phase + (float3)(1.6f, 2.2f, 2.9f));
    return colour * min(steps / 8, 1.0f);
}

kernel void mandelbrot(float2 centre, float width, write_only image2d_t picture)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 size = convert_float2(get_image_dim(picture));
    float2 c = centre + (convert_float2(pixel) + 0.5f - size / 2) * (width / size.x);

    float2 z = 0;
    int steps = 0;
    while (steps < MAX_STEPS && dot(z, z) < ESCAPE) {
        z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
        steps++;
    }

    float3 colour = steps == MAX_STEPS ? (float3)(0) : shade(steps + 3 - log2(log2(dot(z, z))));
    write_imagef(picture, pixel, (float4)(colour, 1));
}
