// The common functions, but for min, max and clamp.

@for T,FACTOR in float,57.29577951308232f double,57.29577951308232 half,57.29577951308232f
@elementwise
$T degrees($T radians) {
    return radians * $FACTOR;
}

@for T,FACTOR in float,0.017453292519943295f double,0.017453292519943295 half,0.017453292519943295f
@elementwise
$T radians($T degrees) {
    return degrees * $FACTOR;
}

@for T,WORK in float,float double,double half,float
@elementwise
@scalar a
$T mix($T x, $T y, $T a) {
    return fma(($WORK) y - ($WORK) x, ($WORK) a, ($WORK) x);
}

@for T in floats
@elementwise
@scalar edge
$T step($T edge, $T x) {
    return x < edge ? ($T) 0 : ($T) 1;
}

@for T,WORK in float,float double,double half,float
@elementwise
@scalar edge0 edge1
$T smoothstep($T edge0, $T edge1, $T x) {
    $WORK t = clamp((($WORK) x - edge0) / (($WORK) edge1 - edge0), ($WORK) 0, ($WORK) 1);
    return t * t * (3 - 2 * t);
}

@for T in floats
@elementwise
$T sign($T x) {
    $T zero = x == x ? x : ($T) 0;
    return x > 0 ? ($T) 1 : x < 0 ? ($T) -1 : zero;
}
