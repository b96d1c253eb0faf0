// without: cl_khr_fp64 cl_khr_fp16
kernel void lacking(global half *h, global float *f) {
    double d; // error: the type 'double' needs cl_khr_fp64
    double2 pair; // error: the type 'double2' needs cl_khr_fp64
    half value; // error: needs cl_khr_fp16
    *f = *h; // error: needs cl_khr_fp16
    *f = 1.0h; // error: needs cl_khr_fp16
    *f = vload_half(0, h + 1) + sqrt(2.0) + sqrt(2);
    _Static_assert(sizeof(1.0) == 4, "a constant without a suffix is a float");
}
