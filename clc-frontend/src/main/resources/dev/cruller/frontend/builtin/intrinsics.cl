// IR operations that OpenCL C has no operator for. Users cannot call these.

@for T in float double
$T __ir_fma($T a, $T b, $T c) = FMA;

@for T in float double
$T __ir_sqrt($T x) = SQRT;

@for T in float double
$T __ir_fabs($T x) = FABS;

// The bits of a half, widened exactly.
float __ir_half_to_float(ushort bits) = HALF_TO_FLOAT;

// The bits of the nearest half.
@for T in float double
ushort __ir_float_to_half($T x) = FLOAT_TO_HALF;

// Toward zero and saturating. A NaN gives zero.
@for D in int uint long ulong
@for T in float double
$D __ir_to_$D($T x) = FLOAT_TO_INT_$D.sign;

@for T in int uint long ulong
$T __ir_mul_high($T a, $T b) = MUL_HIGH_$T.sign;

@for T in int uint long ulong
$T __ir_leading_zeros($T x) = LEADING_ZEROS;

@for T in int uint long ulong
$T __ir_trailing_zeros($T x) = TRAILING_ZEROS;

// Adjacent elements as one access, which needs only the alignment of an element.
@for N in _ widths
@for T in numbers
@for A in readable
$T$N __ir_load$N(const $A $T *from) = LOAD;

@for N in _ widths
@for T in numbers
@for A in writable
void __ir_store$N($A $T *to, $T$N value) = STORE;

@for A in writable
@for B in readable
void __ir_copy($A void *to, const $B void *from, size_t size) = COPY;

@for A in writable
void __ir_fill($A void *to, int byte, size_t size) = FILL;

// Gives the value, and tells the checks whether the specification leaves it undefined.
@for T in numbers
$T __ir_missing_lane_if($T value, bool isUndefined) = UNDEFINED_IF MISSING_LANE;
