// Each kernel takes an input and an output of one float for each work-item, in groups of 256.

// Bound by memory.
kernel void stream(global const float *in, global float *out)
{
    size_t i = get_global_id(0);
    out[i] = 2 * in[i] + 1;
}

// Bound by arithmetic.
kernel void polynomial(global const float *in, global float *out)
{
    float x = in[get_global_id(0)];
    float y = 1;
    for (int k = 0; k < 64; k++) {
        y = y * x + 0.5f;
    }
    out[get_global_id(0)] = y;
}

// Built-in functions.
kernel void transcendental(global const float *in, global float *out)
{
    float x = in[get_global_id(0)];
    out[get_global_id(0)] = exp(-x) * sin(10 * x) + log(1 + x);
}

// A loop whose length differs between neighbours.
kernel void divergent(global const float *in, global float *out)
{
    float c = 0.25f + 0.05f * in[get_global_id(0)];
    float z = 0;
    int steps = 0;
    while (z < 2 && steps < 100) {
        z = z * z + c;
        steps++;
    }
    out[get_global_id(0)] = steps;
}

// Local memory and barriers.
kernel void reduce(global const float *in, global float *out)
{
    local float partial[256];
    size_t me = get_local_id(0);
    partial[me] = in[get_global_id(0)];
    for (size_t stride = 128; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < stride) {
            partial[me] += partial[me + stride];
        }
    }
    if (me == 0) {
        out[get_group_id(0)] = partial[0];
    }
}
