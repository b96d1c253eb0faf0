// What a program's own calls become under precision=worst: each name with __worst_ before it, or with __relaxed_ under
// -cl-unsafe-math-optimizations. A half or float is computed in double, and then moved as far as its limit allows.
// The edge cases that the specification prescribes stay exact.

// A function, its limit in half and in float, and the whole steps that its own error leaves of its limit in double.
@list unary acos,2,4,2 acosh,2,4,2 acospi,2,5,3 asin,2,4,2 asinh,2,4,2 asinpi,2,5,2 atan,2,5,3 atanh,2,5,3
@list unary atanpi,2,5,3 cbrt,2,2,1 cos,2,4,2 cosh,2,4,2 cospi,2,4,2 degrees,2,2,0 erf,4,16,14 erfc,4,16,12
@list unary exp,2,3,1 exp2,2,3,1 exp10,2,3,1 expm1,2,3,1 log,2,3,1 log2,2,3,1 log10,2,3,1 log1p,2,2,0
@list unary radians,2,2,0 rsqrt,1,2,0 sin,2,4,2 sinh,2,4,2 sinpi,2,4,2 sqrt,1.5,3,0 tan,2.5,5,1 tanh,2,5,2
@list unary tanpi,2,6,2 tgamma,4,16,13
@list binary atan2,2,6,4 atan2pi,2,6,4 hypot,2,4,2 pow,4,16,14 powr,4,16,14
@list counted pown,4,16,14 rootn,4,16,14

// A number made of the arguments' sizes, so that odd and even functions stay so. It is zero in an edge case.
ulong __seed(double x) {
    return (x != 0) & isfinite(x) ? as_ulong(fabs(x)) : 0;
}

ulong __seed(double x, double y) {
    ulong first = __seed(x), second = __seed(y);
    return (first != 0) & (second != 0) ? (first ^ (second >> 7)) | 1 : 0;
}

bool __errs_outward(ulong seed) {
    uint mixed = ((uint) seed ^ (uint) (seed >> 29)) * 0x9e3779b9u;
    return (mixed ^ (mixed >> 15)) * 0x85ebca6bu >> 31;
}

// The gap between a type's values around a number. At a power of two, it is the gap below.
@for T,EPSILON,LEAST in float,0x1p-23,0x1p-149 half,0x1p-10,0x1p-24
double __ulp_$T(double x) {
    return max(as_double((as_ulong(fabs(x)) - 1) & 0x7ff0000000000000ul) * $EPSILON, $LEAST);
}

// The value that lies farthest from the exact one within a tolerance, and has its sign.
@for T in float half
$T __stray_$T(double exact, double tolerance, ulong seed) {
    double size = fabs(exact);
    double room = tolerance * (1 - 0x1p-20);
    bool outward = __errs_outward(seed) | (size <= 2 * room);
    $T moved = outward ? size + room : size - room;
    $T back = as_$T(($T.signed) (as_$T.signed(moved) + (outward ? -1 : 1)));
    $T within = fabs(moved - size) > room ? back : moved;
    $T nearest = exact;
    return (seed != 0) & (nearest != 0) & isfinite(nearest) ? copysign(within, nearest) : nearest;
}

// It takes the limits of both types, so that one definition of a function serves both.
@for T in float half
$T __off_$T(double exact, double inHalf, double inFloat, ulong seed) {
    return __stray_$T(exact, ($T.bits == 16 ? inHalf : inFloat) * __ulp_$T(exact), seed);
}

// Next to a power of two the steps differ in size, so there the value stays.
double __stepped(double value, long steps, ulong seed) {
    long bits = as_long(value);
    bool even = (bits - 32) >> 52 == (bits + 32) >> 52;
    return (seed != 0) & even & isfinite(value) ? as_double(bits + (__errs_outward(seed) ? steps : -steps)) : value;
}

@for F,HALF,FLOAT,STEPS in unary
@for T in float half
@elementwise
$T __worst_$F($T x) {
    return __off_$T($F((double) x), $HALF, $FLOAT, __seed(x));
}

@for F,HALF,FLOAT,STEPS in unary
@elementwise
double __worst_$F(double x) {
    return __stepped($F(x), $STEPS, __seed(x));
}

// A power of one is prescribed too.
@for F,HALF,FLOAT,STEPS in binary
@for T in float half
@elementwise
$T __worst_$F($T x, $T y) {
    double exact = $F((double) x, (double) y);
    return __off_$T(exact, $HALF, $FLOAT, (x == 1) & (exact == 1) ? 0 : __seed(x, y));
}

@for F,HALF,FLOAT,STEPS in binary
@elementwise
double __worst_$F(double x, double y) {
    return __stepped($F(x, y), $STEPS, __seed(x, y));
}

@for F,HALF,FLOAT,STEPS in counted
@for T in float half
@elementwise
$T __worst_$F($T x, int n) {
    return __off_$T($F((double) x, n), $HALF, $FLOAT, __seed(x, n));
}

@for F,HALF,FLOAT,STEPS in counted
@elementwise
double __worst_$F(double x, int n) {
    return __stepped($F(x, n), $STEPS, __seed(x, n));
}

@for T in floats
@for A in writable
@elementwise
$T __worst_sincos($T x, $A $T *cosine) {
    *cosine = __worst_cos(x);
    return __worst_sin(x);
}

// The operator.
float __worst_divide(float x, float y) {
    return __off_float((double) x / y, 0, 2.5, __seed(x, y));
}

// A device may round the product.
@for T in floats
@elementwise
$T __worst_mad($T a, $T b, $T c) {
    return a * b + c;
}

// Geometry. The limits grow with the width.

@list vectors _,1 2,2 3,3 4,4

@for F,LIMIT in length,"2.75 + 0.5 *" fast_length,"8191.5 +"
@for W,COUNT in vectors
float __worst_$F(float$W p) {
    double exact = length(convert_double$W(p));
    return __off_float(exact, 0, $LIMIT $COUNT, __seed(exact));
}

@for F,LIMIT in distance,"2.5 +" fast_distance,"8191.5 +"
@for W,COUNT in vectors
float __worst_$F(float$W a, float$W b) {
    double exact = distance(convert_double$W(a), convert_double$W(b));
    return __off_float(exact, 0, $LIMIT 2 * $COUNT, __seed(exact));
}

@elementwise
@scalar ulps
float __component_off(double exact, double ulps) {
    return __off_float(exact, 0, ulps, __seed(exact));
}

@for F,LIMIT in normalize,2.0 fast_normalize,8192.0
@for W,COUNT in vectors
float$W __worst_$F(float$W p) {
    return __component_off(normalize(convert_double$W(p)), $LIMIT + $COUNT);
}

// The half_ and native_ functions may flush denormals. Their errors are those that were measured on an NVIDIA H200:
// the hardware scales an angle or an exponent with one rounding, so the error grows with the argument.

float __flushed(float x) {
    return fabs(x) < FLT_MIN ? copysign(0.0f, x) : x;
}

@for F in sin cos
@elementwise
float __worst_native_$F(float x) {
    x = __flushed(x);
    return __stray_float($F((double) x), clamp(1e-7 * fabs(x), 3.4e-7, 1.0), __seed(x));
}

@for F,GROWTH in exp,0.65 exp2,0 exp10,1.5 sqrt,0 rsqrt,0
@elementwise
float __worst_native_$F(float x) {
    x = __flushed(x);
    return __flushed(__off_float($F((double) x), 0, 2 + $GROWTH * fabs(x), __seed(x)));
}

@for F in log log2 log10
@elementwise
float __worst_native_$F(float x) {
    x = __flushed(x);
    double exact = $F((double) x);
    return __stray_float(exact, max(3 * __ulp_float(exact), 5e-8), __seed(x));
}

@elementwise
float __worst_native_divide(float x, float y) {
    return __flushed(__worst_divide(__flushed(x), __flushed(y)));
}

@elementwise
float __worst_native_recip(float x) {
    return __worst_native_divide(1.0f, x);
}

@elementwise
float __worst_native_tan(float x) {
    return __worst_native_sin(x) / __worst_native_cos(x);
}

@elementwise
float __worst_native_powr(float x, float y) {
    return __worst_native_exp2(y * __worst_native_log2(x));
}

// The half_ functions are the same instructions, but must stay within 8192 ULP.
float __within_8192(float native, float full) {
    return fabs((double) native - full) <= 8000 * __ulp_float(full) ? native : __flushed(full);
}

@for F in cos exp exp2 exp10 log log2 log10 recip rsqrt sin sqrt tan
@elementwise
float __worst_half_$F(float x) {
    return __within_8192(__worst_native_$F(x), half_$F(__flushed(x)));
}

@for F in divide powr
@elementwise
float __worst_half_$F(float x, float y) {
    return __within_8192(__worst_native_$F(x, y), half_$F(__flushed(x), __flushed(y)));
}

// The wider limits of unsafe math, which are for float alone.

@list relaxed acos,4096 asin,4096 atan,4096 acosh,8192 acospi,8192 asinh,8192 asinpi,8192 atanh,8192 atanpi,8192
@list relaxed cbrt,8192 cosh,8192 exp10,8192 expm1,8192 log1p,8192 sinh,8192 tan,8192 tanh,8192 tanpi,8192
@list relaxed exp,"3 + floor(fabs(2 * x))" exp2,"3 + floor(fabs(2 * x))"

@for F,ULPS in relaxed
@elementwise
float __relaxed_$F(float x) {
    return __off_float($F((double) x), 0, $ULPS, __seed(x));
}

@for F,Y,WIDE in atan2,float,double atan2pi,float,double pow,float,double powr,float,double pown,int,int rootn,int,int
@elementwise
float __relaxed_$F(float x, $Y y) {
    return __off_float($F((double) x, ($WIDE) y), 0, 8192, __seed(x, y));
}

@for F in sin cos sinpi cospi
@elementwise
float __relaxed_$F(float x) {
    return __stray_float($F((double) x), clamp(1e-7 * fabs(x), 0x1p-11, 1.0), __seed(x));
}

@for A in writable
@elementwise
float __relaxed_sincos(float x, $A float *cosine) {
    *cosine = __relaxed_cos(x);
    return __relaxed_sin(x);
}

@for F in log log2 log10
@elementwise
float __relaxed_$F(float x) {
    double exact = $F((double) x);
    return __stray_float(exact, (x >= 0.5f) & (x <= 2) ? 0x1p-21 : 3 * __ulp_float(exact), __seed(x));
}

// Linear filters have no limit. GPUs keep eight bits of each weight.

sampler_t __coarse(uint bits) = SAME;

uint __sampler_bits(sampler_t sampler) = SAME;

@for SUFFIX,R in f,float h,half
@for IMAGE,W in image1d_t,_ image1d_array_t,2 image2d_t,2 image2d_array_t,4 image3d_t,4
${R}4 __worst_read_image$SUFFIX(read_only $IMAGE image, sampler_t sampler, float$W at) {
    return read_image$SUFFIX(image, __coarse(__sampler_bits(sampler) | __coarse_weights()), at);
}

@for IMAGE,W in image2d_depth_t,2 image2d_array_depth_t,4
float __worst_read_imagef(read_only $IMAGE image, sampler_t sampler, float$W at) {
    return read_imagef(image, __coarse(__sampler_bits(sampler) | __coarse_weights()), at);
}
