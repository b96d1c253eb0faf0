// The functions that are one operation, or work on signs and bits.

@for T in float double
@elementwise
$T fabs($T x) = FABS;

@for T in float double
@elementwise
$T sqrt($T x) = SQRT;

@for F in fma mad
@for T in float double
@elementwise
$T $F($T a, $T b, $T c) = FMA;

// The product is exact. An inexact sum becomes its neighbour with an odd last bit, so that rounding it again is right.
@for F in fma mad
@elementwise
half $F(half a, half b, half c) {
    float product = (float) a * b, sum = product + c, ofC = sum - product;
    float error = (product - (sum - ofC)) + (c - ofC);
    int bits = as_int(sum), odd = (bits + ((bits ^ as_int(error)) >> 31)) | 1;
    return (half) as_float(fabs(error) > 0 ? odd : bits);
}

@for T in float double
@elementwise
$T rsqrt($T x) {
    return 1 / sqrt(x);
}

@for F in fabs sqrt rsqrt
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}

@for T in floats
@elementwise
@scalar y
$T fmax($T x, $T y) {
    return x < y || x != x ? y : x;
}

@for T in floats
@elementwise
@scalar y
$T fmin($T x, $T y) {
    return y < x || x != x ? y : x;
}

@for T in floats
@elementwise
$T maxmag($T x, $T y) {
    $T a = fabs(x), b = fabs(y), tie = fmax(x, y);
    return a > b ? x : b > a ? y : tie;
}

@for T in floats
@elementwise
$T minmag($T x, $T y) {
    $T a = fabs(x), b = fabs(y), tie = fmin(x, y);
    return a < b ? x : b < a ? y : tie;
}

@for T in floats
@elementwise
$T fdim($T x, $T y) {
    $T difference = x - y;
    return x <= y ? ($T) 0 : difference;
}

@for T,SIGN in float,0x80000000u double,0x8000000000000000ul half,0x8000u
@elementwise
$T copysign($T x, $T y) {
    return as_$T(($T.unsigned) ((as_$T.unsigned(x) & ~$SIGN) | (as_$T.unsigned(y) & $SIGN)));
}

// x, negated if the sign bit of y is set.
@for T,SIGN in float,0x80000000u double,0x8000000000000000ul
$T __flip_sign($T x, $T y) {
    return as_$T(as_$T.unsigned(x) ^ (as_$T.unsigned(y) & $SIGN));
}

@for T,QUIET,PAYLOAD in float,0x7fc00000u,0x3fffffu double,0x7ff8000000000000ul,0x7fffffffffffful half,0x7e00u,0x1ffu
@elementwise
$T nan($T.unsigned code) {
    return as_$T(($T.unsigned) ($QUIET | (code & $PAYLOAD)));
}

@for T in floats
@elementwise
$T nextafter($T x, $T y) {
    $T.signed step = (y > x) == (x > 0) ? 1 : -1;
    $T neighbour = as_$T(($T.signed) (as_$T.signed(x) + step));
    $T least = copysign(as_$T(($T.signed) 1), y);
    $T invalid = x + y;
    return x != x || y != y ? invalid : x == y ? y : x == 0 ? least : neighbour;
}
