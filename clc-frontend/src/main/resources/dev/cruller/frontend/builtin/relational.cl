// The relational functions.

@for NAME,OP in isequal,== isnotequal,!= isgreater,> isgreaterequal,>= isless,< islessequal,<=
@for T in floats
@elementwise mask
int $NAME($T x, $T y) {
    return x $OP y;
}

@for T in floats
@elementwise mask
int islessgreater($T x, $T y) {
    return (x < y) | (x > y);
}

@for T in floats
@elementwise mask
int isordered($T x, $T y) {
    return (x == x) & (y == y);
}

@for T in floats
@elementwise mask
int isunordered($T x, $T y) {
    return (x != x) | (y != y);
}

@for T in floats
@elementwise mask
int isnan($T x) {
    return x != x;
}

@for NAME,OP in isfinite,< isinf,==
@for T,WORK in float,float double,double half,float
@elementwise mask
int $NAME($T x) {
    return __ir_fabs(($WORK) x) $OP INFINITY;
}

@for T,WORK,SMALLEST in float,float,FLT_MIN double,double,DBL_MIN half,float,0x1p-14f
@elementwise mask
int isnormal($T x) {
    $WORK magnitude = __ir_fabs(($WORK) x);
    return (magnitude >= $SMALLEST) & (magnitude < INFINITY);
}

@for T in floats
@elementwise mask
int signbit($T x) {
    return as_$T.signed(x) < 0;
}

@for NAME in any all
@for T in signeds
int $NAME($T x) {
    return x < 0;
}

@for NAME,OP in any,| all,&
@for T in signeds
@for N in widths
int $NAME($T$N x) {
    return ($each($OP x.s$I.hex)) < 0;
}

@for T in integers
@elementwise
$T bitselect($T a, $T b, $T c) {
    return a ^ ((a ^ b) & c);
}

@for T in floats
@elementwise
$T bitselect($T a, $T b, $T c) {
    return as_$T(bitselect(as_$T.signed(a), as_$T.signed(b), as_$T.signed(c)));
}

// A scalar condition holds if it is not zero, and a vector's component if its top bit is set.

@for T in numbers
$T select($T a, $T b, $T.signed c) {
    return c ? b : a;
}

@for T in numbers
$T select($T a, $T b, $T.unsigned c) {
    return c ? b : a;
}

@for T in numbers
@elementwise vectors
$T select($T a, $T b, $T.signed c) {
    return c < 0 ? b : a;
}

@for T in numbers
@elementwise vectors
$T select($T a, $T b, $T.unsigned c) {
    return ($T.signed) c < 0 ? b : a;
}
