// Rounding to whole numbers.

// From WHOLE up every number is whole, so adding it rounds away the fraction.
@for T,WHOLE in float,0x1p23f double,0x1p52
@elementwise
$T rint($T x) {
    $T rounded = copysign(fabs(x) + $WHOLE - $WHOLE, x);
    return fabs(x) < $WHOLE ? rounded : x;
}

@for T in float double
@elementwise
$T floor($T x) = FLOOR;

@for T in float double
@elementwise
$T ceil($T x) {
    return -floor(-x);
}

@for T in float double
@elementwise
$T trunc($T x) {
    return copysign(floor(fabs(x)), x);
}

// Adding exactly one half would carry the number just below it up to one.
@for T,NEARLY in float,0x1.fffffep-2f double,0x1.fffffffffffffp-2
@elementwise
$T round($T x) {
    return trunc(x + copysign($NEARLY, x));
}

@for F in rint floor ceil trunc round
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}

@for T,NEARLY in float,0x1.fffffep-1f double,0x1.fffffffffffffp-1 half,0x1.ffcp-1f
@for A in writable
@elementwise
$T fract($T x, $A $T *whole) {
    $T below = floor(x), fraction = x - below, zero = copysign(($T) 0, x);
    *whole = below;
    return x == 0 || fabs(x) == INFINITY ? zero : fraction >= 1 ? ($T) $NEARLY : fraction;
}

@for T in floats
@for A in writable
@elementwise
$T modf($T x, $A $T *whole) {
    $T truncated = trunc(x), fraction = x - truncated;
    *whole = truncated;
    return copysign(x == truncated ? ($T) 0 : fraction, x);
}
