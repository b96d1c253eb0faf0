// min, max and clamp, which both the integer and the common functions have.

@for T in integers
@elementwise
@scalar y
$T min($T x, $T y) = MIN_$T.sign;

@for T in floats
@elementwise
@scalar y
$T min($T x, $T y) {
    return y < x ? y : x;
}

@for T in integers
@elementwise
@scalar y
$T max($T x, $T y) = MAX_$T.sign;

@for T in floats
@elementwise
@scalar y
$T max($T x, $T y) {
    return x < y ? y : x;
}

@for T in integers
@elementwise
@scalar low high
$T clamp($T x, $T low, $T high) {
    return min(max(x, low), high);
}

// This is fmin(fmax(x, low), high). The tests for a NaN fold away when the bounds are constants.
@for T in floats
@elementwise
@scalar low high
$T clamp($T x, $T low, $T high) {
    $T raised = (x > low) | (low != low) ? x : low;
    return (raised < high) | (high != high) ? raised : high;
}
