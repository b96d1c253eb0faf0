// Sine, cosine and tangent. An angle is reduced to (r, shifted n): n quarter turns plus r, in [-pi/4, pi/4].

#define ROUNDER_float 0x1.8p23f
#define ROUNDER_double 0x1.8p52

// M_PI_2 + MIDDLE + LOW is pi/2. The first subtraction is exact.
@for T,MIDDLE,LOW in float,-0x1.777a5cp-25f,-0x1.ee59dap-50f double,0x1.1a62633145c07p-54,-0x1.f1976b7ed8fbcp-110
$T2 __reduce_moderate($T a) {
    $T shifted = fma(a, ($T) M_2_PI, ROUNDER_$T), minus_n = ROUNDER_$T - shifted;
    return ($T2) (fma(minus_n, $LOW, fma(minus_n, $MIDDLE, fma(minus_n, ($T) M_PI_2, a))), shifted);
}

// The 64 bits of 2/pi from the given one on. Bit 63 is the one before the point.
ulong __two_over_pi(int bit) {
    constant ulong words[] = {
        0x0000000000000000ul, 0xa2f9836e4e441529ul, 0xfc2757d1f534ddc0ul, 0xdb6295993c439041ul, 0xfe5163abdebbc561ul,
        0xb7246e3a424dd2e0ul, 0x06492eea09d1921cul, 0xfe1deb1cb129a73eul, 0xe88235f52ebb4484ul, 0xe99c7026b45f7e41ul,
        0x3991d639835339f4ul, 0x9c845f8bbdf9283bul, 0x1ff897ffde05980ful, 0xef2f118b5a0a6d1ful, 0x6d367ecf27cb09b7ul,
        0x4f463f669e5fea2dul, 0x7527bac7ebe5f17bul, 0x3d0739f78a5292eaul, 0x6bfb5fb11f8d5d08ul, 0x56033046fc7b6babul};
    return (words[bit >> 6] << (bit & 63)) | (words[(bit >> 6) + 1] >> 1 >> (63 - (bit & 63)));
}

// Payne and Hanek's reduction: earlier bits of 2/pi than the 192 used give only whole turns. The product is a count of
// quarter turns with 126 bits after the point, of which no double cancels more than 62.
double2 __reduce_large(double a) {
    ulong significand = (as_ulong(a) & 0xffffffffffffful) | 0x10000000000000ul;
    int bit = (int) (as_ulong(a) >> 52) - 1013;
    ulong middle = __two_over_pi(bit + 64), product = significand * middle;
    ulong low = product + __ir_mul_high(significand, __two_over_pi(bit + 128));
    ulong high = significand * __two_over_pi(bit) + __ir_mul_high(significand, middle) + (low < product ? 1 : 0);
    long fraction = as_long((high << 2) | (low >> 62));
    double leading = (double) fraction;
    double trailing = fma((double) (low << 2), 0x1p-64, (double) (fraction - __ir_to_long(leading)));
    double r = fma(leading, M_PI_2, fma(leading, 0x1.1a62633145c07p-54, trailing * M_PI_2)) * 0x1p-64;
    ulong quarters = (high + 0x2000000000000000ul) >> 62;
    return (double2) (a < INFINITY ? r : a - a, as_double(as_ulong(ROUNDER_double) + quarters));
}

// In pieces of 28 bits, 2/pi gives exact products, and each sheds its whole turns at once.
float2 __reduce_large(float a) {
    constant double pieces[] = {
        0xa2f9836p-28, 0xe4e4415p-56, 0x29fc275p-84, 0x7d1f534p-112, 0xddc0db6p-140, 0x295993cp-168, 0x439041fp-196};
    double fraction = 0, shifted = ROUNDER_double;
    for (int i = 0; i < 7; i++) {
        double product = a * pieces[i], nearest = rint(product);
        fraction += product - nearest;
        double carry = fraction + ROUNDER_double - ROUNDER_double;
        fraction -= carry;
        shifted += fma(rint(nearest * 0.25), -4.0, nearest) + carry;
    }
    return (float2) ((float) (fraction * M_PI_2), (float) (shifted - ROUNDER_double) + ROUNDER_float);
}

// For a >= 0.
@for T,LARGE in float,0x1p17f double,0x1p36
$T2 __reduce($T a) {
    $T2 reduced = __reduce_moderate(a);
    if (a > $LARGE) {
        reduced = __reduce_large(a);
    }
    return reduced;
}

// The reduction of a pi, for a >= 0. It is exact until the last multiplication.
@for T,EVEN,LOW in float,0x1p24f,-0x1.777a5cp-24f double,0x1p53,0x1.1a62633145c07p-53
$T2 __reduce_pi($T a) {
    $T within_turn = a - (a < $EVEN ? a + $EVEN - $EVEN : a);
    $T shifted = fma(within_turn, ($T) 2, ROUNDER_$T), r = fma(shifted - ROUNDER_$T, ($T) -0.5, within_turn);
    return ($T2) (fma(r, ($T) M_PI, r * $LOW), shifted);
}

// The sine of a reduced angle plus some quarter turns.
@for T in float double
$T __sine($T2 reduced, int quarters) {
    $T r = reduced.x, square = r * r;
    $T sine = fma(r * square, __poly_sin(square), r), cosine = fma(square, __poly_cos(square), ($T) 1);
    $T.unsigned n = as_$T.unsigned(reduced.y) + quarters;
    return __flip_sign((n & 1) == 0 ? sine : cosine, as_$T(n << ($T.bits - 2)));
}

@for T in float double
@elementwise
$T sin($T x) {
    return __flip_sign(__sine(__reduce(fabs(x)), 0), x);
}

@for T in float double
@elementwise
$T cos($T x) {
    return __sine(__reduce(fabs(x)), 1);
}

@for T,WORK in float,float double,double half,float
@for A in writable
@elementwise
$T sincos($T x, $A $T *cosine) {
    $WORK2 reduced = __reduce(fabs(($WORK) x));
    *cosine = ($T) __sine(reduced, 1);
    return ($T) __flip_sign(__sine(reduced, 0), ($WORK) x);
}

@for T in float double
@elementwise
$T tan($T x) {
    $T2 reduced = __reduce(fabs(x));
    return __flip_sign(__sine(reduced, 0) / __sine(reduced, 1), x);
}

// In these three, adding zero makes a zero positive, which gives the signs that the specification lists.
@for T in float double
@elementwise
$T sinpi($T x) {
    return __flip_sign(__sine(__reduce_pi(fabs(x)), 0) + 0, x);
}

@for T in float double
@elementwise
$T cospi($T x) {
    return __sine(__reduce_pi(fabs(x)), 1) + 0;
}

@for T in float double
@elementwise
$T tanpi($T x) {
    $T2 reduced = __reduce_pi(fabs(x));
    return __flip_sign((__sine(reduced, 0) + 0) / (__sine(reduced, 1) + 0), x);
}

@for F in sin cos tan sinpi cospi tanpi
@elementwise
half $F(half x) {
    return (half) $F((float) x);
}
