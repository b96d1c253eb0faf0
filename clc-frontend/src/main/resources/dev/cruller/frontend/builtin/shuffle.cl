// Permutations of a vector's components. They are trees of selects, which a constant mask folds away.

@for T in numbers
$T __component(${T}2 x, uint index) {
    return index & 1 ? x.y : x.x;
}

@for T in numbers
@for M in 4 8 16
$T __component($T$M x, uint index) {
    $T low = __component(x.lo, index);
    $T high = __component(x.hi, index);
    return index & ($M / 2) ? high : low;
}

@for T in numbers
@for M in 2 4 8 16
$T __component($T$M x, $T$M y, uint index) {
    $T low = __component(x, index);
    $T high = __component(y, index);
    return index & $M ? high : low;
}

@for T in numbers
@for M in 2 4 8 16
@for N in 2 4 8 16
$T$N shuffle($T$M x, $T.unsigned$N mask) {
    return ($T$N) ($each(, __component(x, (uint) mask.s$I.hex)));
}

@for T in numbers
@for M in 2 4 8 16
@for N in 2 4 8 16
$T$N shuffle2($T$M x, $T$M y, $T.unsigned$N mask) {
    return ($T$N) ($each(, __component(x, y, (uint) mask.s$I.hex)));
}
