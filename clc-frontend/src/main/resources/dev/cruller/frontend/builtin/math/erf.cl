// The error function and its complement.

// erfc(a) for a >= 0, as e^(-a^2) times a factor that varies slowly. From LIMIT on, the result rounds to zero.
@for T,LIMIT in float,10.25f double,27.5
$T __erfc_positive($T a) {
    a = a > $LIMIT ? $LIMIT : a;
    $T u = a / (a + 4), factor = fma(u, __poly_erfc(u - 0.5f), ($T) 1) / fma(($T) 2, a, ($T) 1);
    $T square = a * a;
    return exp(-square) * fma(-fma(a, a, -square), factor, factor);
}

@for T in float double
@elementwise
$T erfc($T x) {
    $T tail = __erfc_positive(fabs(x));
    return x < 0 ? 2 - tail : tail;
}

// From 6 on the result rounds to one, and stopping there keeps the exponential on its common path.
@for T in float double
@elementwise
$T erf($T x) {
    $T a = fabs(x), near = fma(a, __poly_erf(a * a), a), far = 1 - __erfc_positive(a > 6 ? ($T) 6 : a);
    return copysign(a > 1 ? far : near, x);
}

@for F in erf erfc
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}
