// Replaces each value with the mean of itself and its two neighbours.
kernel void smooth(global const float *in, global float *out) {
    int i = get_global_id(0), last = get_global_size(0) - 1;
    out[i] = (in[max(i - 1, 0)] + in[i] + in[min(i + 1, last)]) / 3;
}
