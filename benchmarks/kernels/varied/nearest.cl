// A private array with indices that depend on data: the eight nearest of 64 points.
// global: 32768
// args: float[32768] float[64] float[32768]=0 int=64
#define KEPT 8
__kernel void run(__global const float *query, __global const float *point, __global float *out, int points) {
    float best[KEPT], self = query[get_global_id(0)];
    for (int k = 0; k < KEPT; k++) best[k] = INFINITY;
    for (int p = 0; p < points; p++) {
        float d = fabs(point[p] - self);
        if (d >= best[KEPT - 1]) continue;
        int at = KEPT - 1;
        for (; at > 0 && best[at - 1] > d; at--) best[at] = best[at - 1];
        best[at] = d;
    }
    float sum = 0.0f;
    for (int k = 0; k < KEPT; k++) sum += best[k];
    out[get_global_id(0)] = sum;
}
