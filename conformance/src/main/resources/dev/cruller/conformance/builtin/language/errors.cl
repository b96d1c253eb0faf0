// Programs that break a rule of the language. KernelFile describes the format.

//! test syntax
//! refused
kernel void test(global int *out) { *out = (1 + ; }

//! test error-directive
//! refused
#error stop
kernel void test(global int *out) { *out = 1; }

//! test write-to-constant
//! refused
kernel void test(constant int *out) { *out = 1; }

//! test mixed-address-spaces
//! refused
kernel void test(global int *out) { local int *p = out; *p = 1; }

//! test implicit-vector-conversion
//! refused
kernel void test(global float4 *out, int4 v) { *out = v; }

//! test lane-out-of-range
//! refused
kernel void test(global float *out, float2 v) { *out = v.z; }

//! test repeated-lane-assigned
//! refused
kernel void test(global int4 *out) { int4 v = 0; v.xx = (int2)(1, 2); *out = v; }

//! test kernel-with-a-result
//! refused
kernel int test(global int *out) { return *out; }

//! test undefined-function
//! refused
int absent(int x);
kernel void test(global int *out) { *out = absent(*out); }
