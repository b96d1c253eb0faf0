// Clang's functions on each component of a vector, and across its components. A narrow scalar is promoted.

@list unary ceil floor trunc round rint sqrt exp exp2 log log2 log10 sin cos tan asin acos atan sinh cosh tanh
@list narrow char uchar short ushort
@list promoted int uint long ulong

@for NAME in unary
@for T in floats
@elementwise
$T __builtin_elementwise_$NAME($T x) {
    return $NAME(x);
}

@for NAME,SAME in abs,fabs roundeven,rint nearbyint,rint canonicalize,_
@for T in floats
@elementwise
$T __builtin_elementwise_$NAME($T x) {
    return $SAME(x);
}

@for NAME,SAME in min,fmin max,fmax pow,pow copysign,copysign
@for T in floats
@elementwise
$T __builtin_elementwise_$NAME($T x, $T y) {
    return $SAME(x, y);
}

@for T in floats
@elementwise
$T __builtin_elementwise_fma($T a, $T b, $T c) {
    return fma(a, b, c);
}

@for T in int long
@elementwise
$T __builtin_elementwise_abs($T x) {
    return abs(x);
}

@for T in char short
@elementwise vectors
$T __builtin_elementwise_abs($T x) {
    return abs(x);
}

@for T in promoted
@elementwise
$T __builtin_elementwise_bitreverse($T x) {
    return bit_reverse(x);
}

@for T in narrow
@elementwise vectors
$T __builtin_elementwise_bitreverse($T x) {
    return bit_reverse(x);
}

@for NAME in min max add_sat sub_sat
@for T in integers
@elementwise
$T __builtin_elementwise_$NAME($T x, $T y) {
    return $NAME(x, y);
}

@for NAME,OP in add,+ mul,* and,& or,| xor,^
@for T in integers
@for N in widths
$T __builtin_reduce_$NAME($T$N x) {
    return $each($OP x.s$I.hex);
}

@for NAME in min max
@for T in numbers
@for N in widths
$T __builtin_reduce_$NAME($T$N x) {
    $T best = x.s0;
    $each(; best = __builtin_elementwise_$NAME(best, x.s$I.hex));
    return best;
}
