// The inverse trigonometric functions. Each finds an angle of at most pi/4 and reflects it, in radians or half turns.

// The angle plus some quarter turns, in radians.
@for T,LOW in float,-0x1.777a5cp-25f double,0x1.1a62633145c07p-54
$T __in_radians($T angle, $T quarters) {
    return fma(quarters, ($T) M_PI_2, fma(quarters, $LOW, angle));
}

// The angle plus some quarter turns, in half turns.
@for T,LOW in float,0x1.b9391p-27f double,-0x1.6b01ec5417056p-56
$T __in_half_turns($T angle, $T quarters) {
    return fma(angle, ($T) M_1_PI, angle * $LOW) + quarters * 0.5f;
}

// For a <= 1/2, asin(a). Above that, acos(a), which is 2 asin(sqrt((1 - a) / 2)).
@for T in float double
$T __asin_or_acos($T a) {
    $T versed = fma(a, ($T) -0.5, ($T) 0.5), root = 2 * sqrt(versed);
    $T square = a > 0.5f ? versed : a * a, r = a > 0.5f ? root : a;
    return fma(r * square, __poly_asin(square), r);
}

@for F,UNIT in asin,radians asinpi,half_turns
@for T in float double
@elementwise
$T $F($T x) {
    $T a = fabs(x), angle = __asin_or_acos(a);
    return copysign(__in_$UNIT(a > 0.5f ? -angle : angle, a > 0.5f ? ($T) 1 : ($T) 0), x);
}

@for F,UNIT in acos,radians acospi,half_turns
@for T in float double
@elementwise
$T $F($T x) {
    $T a = fabs(x), angle = __flip_sign(__asin_or_acos(a), x);
    return __in_$UNIT(a > 0.5f ? angle : -angle, x > 0.5f ? ($T) 0 : x < -0.5f ? ($T) 2 : ($T) 1);
}

// For t in [0, 1]. The diagonal is exact, since 4 atan(1) is a common way to write pi.
@for T in float double
$T __atan_octant($T t) {
    $T square = t * t, angle = fma(t * square, __poly_atan(square), t);
    return t == 1 ? ($T) M_PI_4 : angle;
}

@for F,UNIT in atan,radians atanpi,half_turns
@for T in float double
@elementwise
$T $F($T x) {
    $T a = fabs(x), inverse = 1 / a, angle = __atan_octant(a > 1 ? inverse : a);
    return copysign(__in_$UNIT(a > 1 ? -angle : angle, a > 1 ? ($T) 1 : ($T) 0), x);
}

@for F,UNIT in atan2,radians atan2pi,half_turns
@for T in float double
@elementwise
$T $F($T y, $T x) {
    $T rise = fabs(y), run = fabs(x);
    bool steep = rise > run;
    $T ratio = (steep ? run : rise) / (steep ? rise : run);
    $T angle = __flip_sign(__atan_octant(rise != run ? ratio : rise == 0 ? ($T) 0 : ($T) 1), x);
    $T quarters = steep ? ($T) 1 : as_$T.signed(x) < 0 ? ($T) 2 : ($T) 0;
    return copysign(__in_$UNIT(steep ? -angle : angle, quarters), y);
}

@for F in asin asinpi acos acospi atan atanpi
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}

@for F in atan2 atan2pi
@elementwise
half $F(half y, half x) {
    return (half) $F((float) y, (float) x);
}
