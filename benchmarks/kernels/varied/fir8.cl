// float8 code, as written for CPUs: a filter with 32 taps.
// global: 262144
// args: float[2097184] float[32] float[2097152]=0 int=32
__kernel void run(__global const float *signal, __constant float *tap, __global float8 *out, int taps) {
    size_t i = get_global_id(0);
    float8 sum = 0.0f;
    for (int t = 0; t < taps; t++) sum += tap[t] * vload8(i, signal + t);
    out[i] = sum;
}
