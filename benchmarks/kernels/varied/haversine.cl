// Doubles through transcendental functions: distances on a sphere.
// global: 524288
// args: double[524288] double[524288] double[524288]=0 double=0.9 double=0.2
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
__kernel void run(__global const double *latitude, __global const double *longitude, __global double *distance,
                  double homeLatitude, double homeLongitude) {
    size_t i = get_global_id(0);
    double north = sin((latitude[i] - homeLatitude) / 2), east = sin((longitude[i] - homeLongitude) / 2);
    double h = north * north + cos(latitude[i]) * cos(homeLatitude) * east * east;
    distance[i] = 2 * 6371.0 * atan2(sqrt(h), sqrt(1 - h));
}
