// The gamma function and its logarithm, computed in double for every type. With x = n + f and n whole, both start
// from gamma(2 + f) and step to x by gamma(x + 1) = x gamma(x).

// start (f + first) (f + first + 1) ... (f + last). Each factor is exact, and the product carries its rounding error.
double __rising_product(double start, double f, double first, double last) {
    double high = start, low = 0;
    for (double k = first; k <= last; k += 1) {
        double product = high * (f + k);
        low = fma(low, f + k, fma(high, f + k, -product));
        high = product;
    }
    return high + low;
}

// Beyond the clamps the result is infinite or zero anyway. Long products are scaled, so that only the result overflows.
@elementwise
double tgamma(double x) {
    double bounded = x > 172 ? 172 : x, n = rint(bounded), f = bounded - n;
    n = n < -190 ? fma(rint(n * 0.5), -2.0, n) - 192 : n;
    double base = exp(f * __poly_lgamma(f)), scale = fabs(n) > 100 ? 0x1p-256 : 1;
    double product = __rising_product(scale, f, n < 2 ? n : 2, n < 2 ? 1 : n - 1);
    double result = n < 2 ? base / product * scale : base * product / scale;
    return x == 0 ? 1 / x : x < 0 && f == 0 ? (double) NAN : result;
}

// For x > -1/2.
double __lgamma_right(double x) {
    if (x < 8) {
        double n = rint(x), f = x - n;
        double steps = log(fabs(__rising_product(1.0, f, n < 2 ? n : 2, n < 2 ? 1 : n - 1)));
        return fma(f, __poly_lgamma(f), n < 2 ? -steps : steps) + 0;
    }
    double inverse = 1 / x;
    return fma(x - 0.5, log(x) - 1, fma(inverse, __poly_stirling(inverse * inverse), 0x1.acfe390c97d69p-2));
}

@elementwise
double lgamma(double x) {
    double result = __lgamma_right(x > -0.5 ? x : -x);
    if (x <= -0.5) {
        result = -log(fabs(x * sinpi(x)) * M_1_PI) - result;
    }
    return x == INFINITY || (x < 0 && x == rint(x)) ? (double) INFINITY : result;
}

@for F in tgamma lgamma
@for T in float half
@elementwise
$T $F($T x) {
    return ($T) $F((double) x);
}

@for T in floats
@for A in writable
@elementwise
$T lgamma_r($T x, $A int *sign) {
    $T below = floor(x), pairs = below * ($T) 0.5;
    *sign = x > 0 ? 1 : !(x > below) ? 0 : floor(pairs) == pairs ? 1 : -1;
    return lgamma(x);
}
