// For the functions whose result is undefined or implementation-defined for some arguments: whether these are such
// arguments. The check of values calls these beside a program's own calls.

@list roundings _,_ _rtz,_ _rte,rint _rtp,ceil _rtn,floor

// Where subtracting one does not change the least value, no other rounds to it.
@for D in integers
@for MODE,ROUND in roundings
@for S,WORK in float,float double,double half,float
@elementwise
int __undefined_convert_$D$N$MODE($S x) {
    $WORK rounded = $ROUND(($WORK) x);
    $WORK least = $D.min, greatest = $D.max;
    return !(((rounded > least - 1) | (rounded == least)) & (rounded < greatest + 1));
}

@for T,BIAS in int,0x800000u uint,0u
@elementwise
int __undefined_mul24($T x, $T y) {
    return (((uint) x + $BIAS) | ((uint) y + $BIAS)) > 0xffffffu;
}

@for T in int uint
@elementwise
int __undefined_mad24($T x, $T y, $T z) {
    return __undefined_mul24(x, y);
}

@for T in numbers
@elementwise
@scalar low high
int __undefined_clamp($T x, $T low, $T high) {
    return low > high;
}

// An infinite argument is left out: every device gives the obvious result.
@for F in min max
@for T in floats
@elementwise
@scalar y
int __undefined_$F($T x, $T y) {
    return (x != x) | (y != y);
}

@for T in floats
@elementwise
@scalar a
int __undefined_mix($T x, $T y, $T a) {
    return (a < 0) | (a > 1);
}

@for T in floats
@elementwise
@scalar edge0 edge1
int __undefined_smoothstep($T edge0, $T edge1, $T x) {
    return !(edge0 < edge1) | (x != x);
}

@for F in sin cos tan
@elementwise
int __undefined_half_$F(float x) {
    return fabs(x) > 0x1p16f;
}

@for W in _ 2 3 4
int$W __undefined_fast_normalize(float$W p) {
    return (int$W) (dot(p, p) > FLT_MAX);
}

@for T in integers
@elementwise
@fixed offset count
int __undefined_bitfield_insert($T base, $T insert, uint offset, uint count) {
    return (ulong) offset + count > $T.bits;
}

@for SIGN in signed unsigned
@for T in integers
@elementwise
@fixed offset count
int __undefined_bitfield_extract_$SIGN($T base, uint offset, uint count) {
    return (ulong) offset + count > $T.bits;
}
