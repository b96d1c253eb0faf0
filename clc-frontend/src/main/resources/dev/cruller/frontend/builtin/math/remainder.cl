// Remainders, all exact. A quotient that is small enough to round to a whole number takes one division.

#define SMALL_float 0x1p21f
#define SMALL_double 0x1p50

// (r, q) with a = q b + r and r in [0, b), for a >= 0 and a / b below SMALL.
@for T,WHOLE in float,0x1p23f double,0x1p52
$T2 __divide_small($T a, $T b) {
    $T q = a / b + $WHOLE - $WHOLE, rest = fma(-q, b, a);
    $T r = q == 0 ? a : rest;
    return ($T2) (r < 0 ? r + b : r, r < 0 ? q - 1 : q);
}

// Takes multiples of 128 b from a until the quotient is small, so that its low seven bits stay. A NaN if there is no
// remainder.
@for T,STEP in float,20 double,49
$T __shrink_dividend($T a, $T b) {
    if (!(a < INFINITY && b > 0)) {
        return NAN;
    }
    $T2 divisor = __split(b);
    while (a >= b * SMALL_$T) {
        a = __divide_small(a, __scale(divisor.x, fmax(__split(a).y - $STEP, divisor.y + 7))).x;
    }
    return a;
}

// As __divide_small, for any a, b >= 0. Only the low seven bits of q are right.
@for T in float double
$T2 __divide($T a, $T b) {
    if (!(a < b * SMALL_$T)) {
        a = __shrink_dividend(a, b);
    }
    return __divide_small(a, b);
}

// As __divide, with the quotient rounded to the nearest, and to even on a tie.
@for T,WHOLE in float,0x1p23f double,0x1p52
$T2 __divide_nearest($T a, $T b) {
    $T2 floored = __divide(a, b);
    $T r = floored.x, q = floored.y;
    bool odd = (as_$T.signed(q + $WHOLE) & 1) != 0, up = r + r > b || (r + r == b && odd);
    return ($T2) (up ? r - b : r, up ? q + 1 : q);
}

@for F,DIVIDE in fmod,__divide remainder,__divide_nearest
@for T in float double
@elementwise
$T $F($T x, $T y) {
    return __flip_sign($DIVIDE(fabs(x), fabs(y)).x, x);
}

@for F in fmod remainder
@elementwise
half $F(half x, half y) {
    return (half) $F((float) x, (float) y);
}

@for T,WORK,WHOLE in float,float,0x1p23f double,double,0x1p52 half,float,0x1p23f
@for A in writable
@elementwise
$T remquo($T x, $T y, $A int *quotient) {
    $WORK2 nearest = __divide_nearest(fabs(($WORK) x), fabs(($WORK) y));
    int bits = (int) as_$WORK.signed(nearest.y + $WHOLE) & 127;
    *quotient = nearest.x != nearest.x ? 0 : (x < 0) != (y < 0) ? -bits : bits;
    return ($T) __flip_sign(nearest.x, ($WORK) x);
}
