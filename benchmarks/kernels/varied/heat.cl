// Doubles: one step of a seven-point heat equation, with the boundary left out.
// global: 128 128 96
// args: double[1572864] double[1572864]=0 int=128 int=128 int=96 double=0.1
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void run(__global const double *in, __global double *out, int nx, int ny, int nz, double rate) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x == 0 || y == 0 || z == 0 || x == nx - 1 || y == ny - 1 || z == nz - 1) return;
    int at = (z * ny + y) * nx + x;
    double around = in[at - 1] + in[at + 1] + in[at - nx] + in[at + nx] + in[at - nx * ny] + in[at + nx * ny];
    out[at] = in[at] + rate * (around - 6.0 * in[at]);
}
