// float4 in and out: vertices through a matrix.
// global: 1048576
// args: float[4194304] float[16] float[4194304]=0
__kernel void run(__global const float4 *vertex, __constant float4 *matrix, __global float4 *out) {
    size_t i = get_global_id(0);
    float4 v = vertex[i];
    float4 moved = (float4)(dot(matrix[0], v), dot(matrix[1], v), dot(matrix[2], v), dot(matrix[3], v));
    out[i] = moved / (moved.w + 1.0f);
}
