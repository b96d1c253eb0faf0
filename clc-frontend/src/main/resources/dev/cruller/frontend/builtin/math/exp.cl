// Exponentials. All but expm1 become 2^r 2^n, with n whole and r in [-1/2, 1/2].

#define ROUNDER_float 0x1.8p23f
#define ROUNDER_double 0x1.8p52

// (r, shifted n) with n + r = x (high + low).
@for T in float double
$T2 __exp2_reduce($T x, $T high, $T low) {
    $T shifted = fma(x, high + low, ROUNDER_$T);
    return ($T2) (fma(x, low, fma(x, high, ROUNDER_$T - shifted)), shifted);
}

// (r, shifted n) with n + r = x log2(e).
@for T,LOW in float,0x1.4ae0cp-26f double,0x1.777d0ffda0d24p-56
$T2 __exp_reduce($T x) {
    return __exp2_reduce(x, ($T) M_LOG2E, $LOW);
}

// 2^(n + r) from (r, shifted n).
@for T,NORMAL in float,126 double,1022
$T __exp2_finish($T2 reduced) {
    $T power = fma(__poly_exp2(reduced.x), reduced.x, ($T) 1), n = reduced.y - ROUNDER_$T;
    $T result = __add_exponent(power, reduced.y);
    if (!(fabs(n) < $NORMAL)) {
        result = __scale(power, n);
    }
    return result;
}

@for T in float double
@elementwise
$T exp($T x) {
    return __exp2_finish(__exp_reduce(x));
}

@for T in float double
@elementwise
$T exp2($T x) {
    $T shifted = x + ROUNDER_$T;
    return __exp2_finish(($T2) (x - (shifted - ROUNDER_$T), shifted));
}

@for T,LOW in float,0x1.2f346ep-24f double,0x1.7f2495fb7fa6dp-53
@elementwise
$T exp10($T x) {
    return __exp2_finish(__exp2_reduce(x, ($T) 0x1.a934f0979a371p+1, $LOW));
}

// e^x - 1 = (2^n - 1) + 2^n (e^r - 1), for an x whose 2^n is normal. A zero loses its sign.
@for T,LOW in float,-0x1.05c61p-29f double,0x1.abc9e3b39803fp-56
$T __expm1_moderate($T x) {
    $T shifted = fma(x, ($T) M_LOG2E, ROUNDER_$T), minus_n = ROUNDER_$T - shifted;
    $T high = fma(minus_n, ($T) M_LN2, x), low = minus_n * $LOW, r = high + low;
    $T power = __add_exponent(($T) 1, shifted);
    return fma(power, fma(r * r, __poly_expm1(r), low), fma(power, high, power - 1));
}

@for T in float double
@elementwise
$T expm1($T x) {
    $T result = copysign(__expm1_moderate(x), x);
    if (!(fabs(x) < 80)) {
        result = exp(x) - 1;
    }
    return result;
}

@for F in exp exp2 exp10 expm1
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}
