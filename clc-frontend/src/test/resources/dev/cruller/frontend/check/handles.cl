const sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
constant sampler_t linear = CLK_FILTER_LINEAR | CLK_ADDRESS_CLAMP;
sampler_t variable = CLK_FILTER_NEAREST; // error: must be const or constant
struct picture { image2d_t image; }; // error: a member cannot have the type
struct pending { event_t event; }; // error: a member cannot have the type
void pointer(image2d_t *image); // error: a pointer to 'read_only image2d_t'
void array(sampler_t samplers[2]); // error: an array of 'sampler_t'
image2d_t result(void); // error: cannot return
void number(read_only int x); // error: 'read_only' does not apply to 'int'
void both(read_write image2d_t image); // error: needs __opencl_c_read_write_images

kernel void use(read_only image2d_t in, write_only image2d_t out, sampler_t given) {
    image2d_t copy; // error: only a parameter
    in = in; // error: cannot assign
    given = nearest; // error: cannot assign
    int mode = given + 1; // error: invalid operands
    read_imagef(out, nearest, (int2) 0); // error: no matching function
    write_imagef(in, (int2) 0, (float4) 0); // error: no matching function
    write_imagef(out, (int2) 0, read_imagef(in, linear, (float2) 0));
    event_t none = 0;
    event_t some = 1; // error: cannot convert 'int' to 'event_t'
}
sampler_t choose(void); // error: cannot return
