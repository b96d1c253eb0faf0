// Taking a number's binary exponent out, and putting one in.
//
// Here and in the other math files, adding ROUNDER rounds a small number to a whole one, which can then be read from
// the low bits of the sum. Such a sum is called shifted.

#define ROUNDER_float 0x1.8p23f
#define ROUNDER_double 0x1.8p52

// (m, e) with x = m 2^e and m in [sqrt(1/2), sqrt(2)), for a positive normal x.
float2 __split_normal(float x) {
    int e = (as_int(x) - 0x3f3504f3) >> 23;
    return (float2) (as_float(as_int(x) - (e << 23)), (float) e);
}

double2 __split_normal(double x) {
    long e = (as_long(x) - 0x3fe6a09e667f3bcdl) >> 52;
    return (double2) (as_double(as_long(x) - (e << 52)), as_double(as_long(ROUNDER_double) + e) - ROUNDER_double);
}

@for T in float double
$T2 __split_unusual($T x) {
    $T2 denormal = __split_normal(x * 0x1p64f);
    $T limit = x == 0 ? ($T) -INFINITY : x > 0 ? x : ($T) NAN;
    bool finite = x > 0 && x < INFINITY;
    return ($T2) (finite ? denormal.x : 1, finite ? denormal.y - 64 : limit);
}

// As __split_normal, for any x. Where log(x) is not finite, m is 1 and e is that logarithm.
@for T,LEAST in float,FLT_MIN double,DBL_MIN
$T2 __split($T x) {
    $T2 parts = __split_normal(x);
    if (!(x >= $LEAST && x < INFINITY)) {
        parts = __split_unusual(x);
    }
    return parts;
}

// x 2^n for a shifted n, where x and the result are normal.
@for T,FRACTION in float,23 double,52
$T __add_exponent($T x, $T shifted) {
    return as_$T(as_$T.unsigned(x) + (as_$T.unsigned(shifted) << $FRACTION));
}

// x 2^n for an x near one and any whole n, rounded once. If n alone decides the result, x may be anything.
@for T,LIMIT in float,200 double,2000
$T __scale($T x, $T n) {
    $T first = n * 0.5f + ROUNDER_$T, second = n - (first - ROUNDER_$T) + ROUNDER_$T;
    $T scaled = __add_exponent(x, first) * __add_exponent(($T) 1, second);
    return fabs(n) < $LIMIT ? scaled : n > 0 ? ($T) INFINITY : n < 0 ? ($T) 0 : n;
}

@for T in float double
$T __ldexp_far($T x, int k) {
    $T2 parts = __split(fabs(x));
    $T scaled = copysign(__scale(parts.x, parts.y + ($T) k), x);
    return fabs(parts.y) < INFINITY ? scaled : x;
}

@for T,LIMIT in float,126 double,1022
@elementwise
@scalar k
$T ldexp($T x, int k) {
    $T result = x * __add_exponent(($T) 1, ($T) k + ROUNDER_$T);
    if (k < -$LIMIT || k > $LIMIT) {
        result = __ldexp_far(x, k);
    }
    return result;
}

@elementwise
@scalar k
half ldexp(half x, int k) {
    return (half) ldexp((float) x, k);
}

@for T,WORK in float,float double,double half,float
@for A in writable
@elementwise
$T frexp($T x, $A int *exponent) {
    $WORK2 parts = __split(fabs(($WORK) x));
    $WORK fraction = copysign(parts.x < 1 ? parts.x : parts.x * 0.5f, ($WORK) x);
    $WORK e = parts.x < 1 ? parts.y : parts.y + 1;
    bool finite = fabs(e) < INFINITY;
    *exponent = (int) (finite ? e : 0);
    return finite ? ($T) fraction : x;
}

@for T,WORK in float,float double,double half,float
@elementwise
$T logb($T x) {
    $WORK2 parts = __split(fabs(($WORK) x));
    return ($T) (parts.x < 1 ? parts.y - 1 : parts.y);
}

@for T,WORK in float,float double,double half,float
@elementwise
int ilogb($T x) {
    int e = __ir_to_int(logb(($WORK) x));
    return x == 0 ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : e;
}
