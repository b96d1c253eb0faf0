// The preprocessor and the build options. KernelFile describes the format.

//! test macros
//! out int 7 12 6 2 4 3 42
#define SUM(a, b) a + b
#define JOIN(a, b) a##b
#define TEXT(x) #x
#define EXPANDED_TEXT(x) TEXT(x)
#define TWO 2
#define APPLY(f, x) f(x, x)
#define LONG_\
NAME 42
kernel void test(global int *out) {
    int self = 1;
#define self (self + 2)
    out[0] = SUM(1, 2) * 3;
    out[1] = JOIN(1, 2);
    out[2] = sizeof TEXT(a  +  b);
    out[3] = sizeof EXPANDED_TEXT(TWO);
    out[4] = APPLY(SUM, TWO);
    out[5] = self;
    out[6] = LONG_NAME;
}

//! test conditionals
//! options -D GIVEN=3 -DFLAG
//! out int 2 1 100
#if defined ABSENT || GIVEN * 2 != 6
#error not taken
#elif (FLAG && !ABSENT && -1 < 0 && -1 > 0u) || 1 / GIVEN
#define RESULT 2
#else
#define RESULT 3
#endif
#undef GIVEN
kernel void test(global int *out) {
    out[0] = RESULT;
#ifndef GIVEN
    out[1] = FLAG;
#endif
#line 100
    out[2] = __LINE__;
}

//! test predefined
//! options -cl-std=CL1.1 -cl-fast-relaxed-math
//! out int 110 120 1 1 8 2147483647 24
kernel void test(global int *out) {
    out[0] = __OPENCL_C_VERSION__;
    out[1] = CL_VERSION_1_2;
    out[2] = __OPENCL_VERSION__ >= 120;
    out[3] = __FAST_RELAXED_MATH__;
    out[4] = CHAR_BIT;
    out[5] = INT_MAX;
    out[6] = FLT_MANT_DIG;
}

//! test variadic-macros
//! needs 3.0
//! out int 300 3
#define CALL(f, ...) f(__VA_ARGS__)
kernel void test(global int *out) {
    out[0] = __OPENCL_C_VERSION__;
    out[1] = CALL(clamp, 9, 1, 3);
}

//! test single-precision-constants
//! options -cl-single-precision-constant -cl-opt-disable
//! out int 4
kernel void test(global int *out) { *out = sizeof(1.0); }
