// Powers and roots. A power is 2^(y log2(x)), with the logarithm held as a sum of two numbers, since y magnifies its
// error.

#define ROUNDER_float 0x1.8p23f
#define ROUNDER_double 0x1.8p52

// log2((1 + s) / (1 - s)) - 2s / log(2), as a sum.
float2 __log2_curve(float s) {
    float square = s * s;
    return (float2) (0.0f, s * square * __poly_log2_ratio(square));
}

// Exponents reach eight times as far in double, so the cubic term needs both parts as well.
double2 __log2_curve(double s) {
    double third = 0x1.ec709dc3a03fdp-1, third_low = 0x1.d27f05548af0cp-55;
    double square = s * s, cube = s * square, cube_low = fma(s, fma(s, s, -square), fma(s, square, -cube));
    double high = third * cube, low = fma(third, cube_low, fma(third, cube, -high));
    return (double2) (high, fma(cube, fma(square, __poly_log2_ratio(square), third_low), low));
}

// log2(x) as a sum, for a positive finite x. The second part is below a hundredth of the first.
@for T,LOW in float,0x1.4ae0cp-25f double,0x1.777d0ffda0d24p-55
$T2 __log2_sum($T x) {
    $T2 parts = __split(x);
    $T f = parts.x - 1, inverse = 1 / (2 + f), slope = ($T) (2 * M_LOG2E);
    $T s = f * inverse, s_low = fma(-s, f, fma(($T) -2, s, f)) * inverse;
    $T linear = slope * s, low = fma(s, $LOW, fma(slope, s, -linear));
    low = fma(s_low, fma(s * s, slope, slope), low);
    $T2 curve = __log2_curve(s);
    $T fraction = linear;
    if (sizeof($T) == 8) {
        fraction += curve.x;
        low += linear - fraction + curve.x;
    }
    $T high = parts.y + fraction;
    return ($T2) (high, parts.y - high + fraction + low + curve.y);
}

// x^(y (1 + excess)), for a positive finite x and a finite y.
@for T in float double
$T __power($T x, $T y, $T excess) {
    $T2 sum = __log2_sum(x);
    return __exp2_finish(__exp2_reduce(y, sum.x, excess == 0 ? sum.y : fma(sum.x, excess, sum.y)));
}

// The power of a >= 0, given what __power made of it. Zero and infinity, as a or as y, give zero or infinity.
@for T in float double
$T __power_limit($T a, $T y, $T power) {
    $T limit = (a > 1) == (y > 0) ? ($T) INFINITY : ($T) 0;
    return a != a || y != y ? a + y : a == 0 || a == INFINITY || fabs(y) == INFINITY ? limit : power;
}

@for T in float double
$T __pow_unusual($T x, $T y, $T power) {
    $T magnitude = __power_limit(fabs(x), y, power);
    magnitude = y == 0 || x == 1 || (x == -1 && y == y) ? 1 : magnitude;
    bool whole = rint(y) == y, even = rint(y * 0.5f) == y * 0.5f;
    $T negated = __flip_sign(magnitude, x);
    return whole ? (even ? magnitude : negated) : x < 0 && x > -INFINITY ? ($T) NAN : magnitude;
}

// Squares are so common that they get the exact answer. The rest then works on a one, and folds away if y is constant.
@for T in float double
@elementwise
$T pow($T x, $T y) {
    $T base = y == 2 ? 1 : x, power = __power(fabs(base), y, ($T) 0);
    if (!(base > 0 && base + fabs(y) < INFINITY)) {
        power = __pow_unusual(x, y, power);
    }
    return y == 2 ? x * x : power;
}

@for T in float double
$T __powr_unusual($T x, $T y, $T power) {
    $T magnitude = __power_limit(fabs(x), y, power);
    return x < 0 || (y == 0 && (x == 0 || x == INFINITY)) || (x == 1 && fabs(y) == INFINITY) ? ($T) NAN : magnitude;
}

@for T in float double
@elementwise
$T powr($T x, $T y) {
    $T power = __power(x, y, ($T) 0);
    if (!(x > 0 && x + fabs(y) < INFINITY)) {
        power = __powr_unusual(x, y, power);
    }
    return power;
}

// A float cannot hold every int, so what its conversion lost is passed on.
@for T in float double
@elementwise
$T pown($T x, int n) {
    $T a = fabs(n == 2 ? 1 : x), y = ($T) n, lost = ($T) (n & ~255) - y + ($T) (n & 255);
    $T magnitude = __power_limit(a, y, __power(a, y, lost / y)), negated = __flip_sign(magnitude, x);
    return n == 0 ? 1 : n == 2 ? x * x : (n & 1) != 0 ? negated : magnitude;
}

@for T in float double
@elementwise
$T rootn($T x, int n) {
    $T a = fabs(x), y = 1 / ($T) n;
    $T magnitude = __power_limit(a, y, __power(a, y, fma(-y, ($T) n, ($T) 1))), negated = __flip_sign(magnitude, x);
    return (n & 1) != 0 ? negated : n == 0 || x < 0 ? ($T) NAN : magnitude;
}

// With |x| = v 2^(3k), one step of Halley's method triples the digits of an estimate of cbrt(v).
@for T in float double
@elementwise
$T cbrt($T x) {
    $T2 parts = __split(fabs(x));
    $T shifted = fma(parts.y, ($T) (1.0 / 3), ROUNDER_$T), j = fma(shifted - ROUNDER_$T, ($T) -3, parts.y);
    $T v = __add_exponent(parts.x, j + ROUNDER_$T);
    $T y = __poly_cbrt(parts.x - 1) * (j > 0 ? ($T) 1.259921049894873 : j < 0 ? ($T) 0.7937005259840998 : ($T) 1);
    $T square = y * y, surplus = fma(fma(y, y, -square), y, fma(square, y, -v));
    $T root = copysign(__add_exponent(y - y * surplus / fma(square + square, y, v), shifted), x);
    return fabs(parts.y) < INFINITY ? root : x;
}

// The squares overflowed, or came too near to the denormals.
@for T,UP,DOWN in float,0x1p100f,0x1p-100f double,0x1p700,0x1p-700
$T __hypot_scaled($T x, $T y, bool small) {
    $T scale = small ? $UP : $DOWN, a = x * scale, b = y * scale;
    $T result = sqrt(fma(a, a, b * b)) * (small ? $DOWN : $UP);
    return fabs(x) == INFINITY || fabs(y) == INFINITY ? ($T) INFINITY : result;
}

@for T,SMALL in float,0x1p-100f double,0x1p-900
@elementwise
$T hypot($T x, $T y) {
    $T sum = fma(x, x, y * y), result = sqrt(sum);
    if (!(sum > $SMALL && sum < INFINITY)) {
        result = __hypot_scaled(x, y, sum < 1);
    }
    return result;
}

@elementwise
half cbrt(half x) {
    return (half) cbrt((float) x);
}

@for F in pow powr hypot
@elementwise
half $F(half x, half y) {
    return (half) $F((float) x, (float) y);
}

@for F in pown rootn
@elementwise
half $F(half x, int n) {
    return (half) $F((float) x, n);
}
