// The hyperbolic functions and their inverses.

// e^a / 2, which is finite a little beyond where e^a is.
@for T in float double
$T __halved_exp($T a) {
    $T2 reduced = __exp_reduce(a);
    return __exp2_finish(($T2) (reduced.x, reduced.y - 1));
}

@for T in float double
@elementwise
$T cosh($T x) {
    $T rising = __halved_exp(fabs(x));
    return rising + 0.25f / rising;
}

@for T in float double
@elementwise
$T sinh($T x) {
    $T a = fabs(x), square = a * a, rising = __halved_exp(a);
    $T near = fma(a * square, __poly_sinh(square), a), far = rising - 0.25f / rising;
    return copysign(a < 1 ? near : far, x);
}

@for T in float double
@elementwise
$T tanh($T x) {
    $T a = fabs(x), grown = __expm1_moderate(a > 20 ? ($T) 40 : a + a);
    return copysign(grown / (grown + 2), x);
}

// In these two, the result for a large argument is log(2a), and the square might overflow.
@for T in float double
@elementwise
$T asinh($T x) {
    $T a = fabs(x), excess = fma(a, a / (1 + sqrt(fma(a, a, ($T) 1))), a);
    bool large = a > 0x1p60f;
    return copysign(log1p(large ? a : excess) + (large ? ($T) M_LN2 : ($T) 0), x);
}

@for T in float double
@elementwise
$T acosh($T x) {
    $T t = x - 1, excess = t + sqrt(fma(t, t, t + t));
    bool large = x > 0x1p60f;
    return log1p(large ? x : excess) + (large ? ($T) M_LN2 : x < 1 ? ($T) NAN : ($T) 0);
}

@for T in float double
@elementwise
$T atanh($T x) {
    $T a = fabs(x);
    return copysign(0.5f * log1p(2 * (a / (1 - a))), x);
}

@for F in cosh sinh tanh asinh acosh atanh
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}
