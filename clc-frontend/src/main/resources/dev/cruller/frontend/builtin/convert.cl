// Explicit conversions.

@list modes _ _rte _rtz _rtp _rtn
@list roundings _,_ _rtz,_ _rte,rint _rtp,ceil _rtn,floor
@list directions _rtz,0 _rtp,1 _rtn,-1
@list computed float,float double,double half,float

// To integers.

@for D in integers
@for MODE in modes
@for S in integers
@elementwise
$D convert_$D$N$MODE($S x) {
    return ($D) x;
}

@for D in integers
@for MODE in modes
@for S in integers
@elementwise
$D convert_$D${N}_sat$MODE($S x) {
    if ((long) $D.min > (long) $S.min) {
        x = max(x, ($S) $D.min);
    }
    if ((ulong) $D.max < (ulong) $S.max) {
        x = min(x, ($S) $D.max);
    }
    return ($D) x;
}

@for D in int uint long ulong
@for SAT in _ _sat
@for MODE,ROUND in roundings
@for S,WORK in computed
@elementwise
$D convert_$D$N$SAT$MODE($S x) {
    return __ir_to_$D($ROUND(($WORK) x));
}

@for D in char uchar short ushort
@for MODE,ROUND in roundings
@for S,WORK in computed
@elementwise
$D convert_$D$N$MODE($S x) {
    return __ir_to_int($ROUND(($WORK) x));
}

@for D in char uchar short ushort
@for MODE,ROUND in roundings
@for S,WORK in computed
@elementwise
$D convert_$D${N}_sat$MODE($S x) {
    return min(max(__ir_to_int($ROUND(($WORK) x)), $D.min), $D.max);
}

// To floating point.

@for D in floats
@for MODE in _ _rte
@for S in numbers
@elementwise
$D convert_$D$N$MODE($S x) {
    return ($D) x;
}

// Moves the nearest value one step if it lies on the wrong side of the exact one. The direction is the sign of the
// infinity to round toward, or zero to round toward zero.
@for T in floats
$T __round_directed($T nearest, bool isAbove, bool isBelow, int direction) {
    $T.signed bits = as_$T.signed(nearest);
    bool isNegative = bits < 0;
    int isTooLarge = isNegative ? isBelow : isAbove;
    int isTooSmall = isNegative ? isAbove : isBelow;
    bool roundsOutward = isNegative ? direction < 0 : direction > 0;
    bits += roundsOutward ? isTooSmall : -isTooLarge;
    return as_$T(bits);
}

@for D in floats
@for MODE,DIRECTION in directions
@for S in floats
@elementwise
$D convert_$D$N$MODE($S x) {
    $D nearest = ($D) x;
    return $D.bits >= $S.bits ? nearest : __round_directed(nearest, nearest > x, nearest < x, $DIRECTION);
}

@for D in float double
@for MODE,DIRECTION in directions
@for S in integers
@elementwise
$D convert_$D$N$MODE($S x) {
    $D nearest = ($D) x;
    if ($S.bits < $D.bits) {
        return nearest;
    }
    // The largest integer rounds up to a power of two, which saturates on the way back.
    $S back = convert_${S}_sat(nearest);
    return __round_directed(nearest, (back > x) | (nearest == ($D) $S.max), back < x, $DIRECTION);
}

// An integer that a float cannot hold is far past the largest half, so the first rounding does no harm.
@for MODE in _rtz _rtp _rtn
@for S in integers
@elementwise
half convert_half$N$MODE($S x) {
    return convert_half$MODE((float) x);
}
