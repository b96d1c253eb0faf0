// Logarithms. With x = (1 + f) 2^e, each sums e, f and the tail of log(1 + f), smallest first.

// log(1 + f) - f, for 1 + f in [sqrt(1/2), sqrt(2)].
float __log_tail(float f) {
    return f * f * __poly_log1p(f);
}

// A division saves more than half of the terms: 1 + f = (1 + s) / (1 - s), and 2s = f - s f.
double __log_tail(double f) {
    double s = f / (2 + f), square = s * s;
    return s * fma(square, __poly_log_ratio(square), -f);
}

@for T in float double
@elementwise
$T log($T x) {
    $T2 parts = __split(x);
    $T f = parts.x - 1;
    return fma(parts.y, ($T) M_LN2, f + __log_tail(f));
}

@for T,LOW in float,0x1.4ae0cp-26f double,0x1.777d0ffda0d24p-56
@elementwise
$T log2($T x) {
    $T2 parts = __split(x);
    $T f = parts.x - 1;
    return parts.y + fma(f, ($T) M_LOG2E, fma(__log_tail(f), ($T) M_LOG2E, f * $LOW));
}

// HIGH + REST is log10(2). Both are positive, so that an infinite e stays infinite.
@for T,HIGH,REST,LOW in float,0x1.344134p-2f,0x1.09f7ap-26f,-0x1.5b235ep-27f double,0x1.34413509f79fep-2,0x1.e623e2566b02ep-55,0x1.95355baaafad3p-57
@elementwise
$T log10($T x) {
    $T2 parts = __split(x);
    $T f = parts.x - 1;
    $T small = fma(__log_tail(f), ($T) M_LOG10E, fma(f, $LOW, parts.y * $REST));
    return fma(parts.y, $HIGH, fma(f, ($T) M_LOG10E, small));
}

// HIGH + REST is log(2). What rounding 1 + x lost comes back through the derivative of the logarithm.
@for T,HIGH,REST in float,0x1.62e42ep-1f,0x1.efa39ep-25f double,0x1.62e42fefa39efp-1,0x1.abc9e3b39803fp-56
@elementwise
$T log1p($T x) {
    $T sum = 1 + x, lost = (x - (sum - 1)) / sum;
    $T2 parts = __split(sum);
    $T f = parts.x - 1;
    $T small = __log_tail(f) + fma(parts.y, $REST, lost == lost ? lost : 0);
    return copysign(fma(parts.y, $HIGH, f + small), x);
}

@for F in log log2 log10 log1p
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}
