// The geometric functions, and the integer dot products that share a name with one. Halves compute in float.

// A sum of squares below TINY has lost bits. Scaling by UP or DOWN brings any finite vector back into range.
@list ranges float,0x1p-100f,0x1p100f,0x1p-66f double,0x1p-900,0x1p600,0x1p-514

@list packings uchar,uchar,uint,uu char,char,int,ss uchar,char,int,us char,uchar,int,su

@for T in float double
$T dot($T a, $T b) = FMUL;

@for T in float double
$T dot(${T}2 a, ${T}2 b) {
    return __ir_fma(a.y, b.y, a.x * b.x);
}

@for T in float double
$T dot(${T}3 a, ${T}3 b) {
    return __ir_fma(a.z, b.z, __ir_fma(a.y, b.y, a.x * b.x));
}

@for T in float double
$T dot(${T}4 a, ${T}4 b) {
    return __ir_fma(a.w, b.w, __ir_fma(a.z, b.z, __ir_fma(a.y, b.y, a.x * b.x)));
}

@for N in _ 2 3 4
half dot(half$N a, half$N b) {
    return dot(convert_float$N(a), convert_float$N(b));
}

@for T in float double
${T}3 cross(${T}3 a, ${T}3 b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

half3 cross(half3 a, half3 b) {
    return convert_half3(cross(convert_float3(a), convert_float3(b)));
}

@for T in floats
${T}4 cross(${T}4 a, ${T}4 b) {
    return (${T}4) (cross(a.xyz, b.xyz), ($T) 0);
}

@for T,TINY,UP,DOWN in ranges
@for N in _ 2 3 4
$T length($T$N p) {
    $T squares = dot(p, p);
    if ((squares < $TINY) | (squares == INFINITY)) {
        $T scale = squares < $TINY ? $UP : $DOWN;
        p *= scale;
        return __ir_sqrt(dot(p, p)) / scale;
    }
    return __ir_sqrt(squares);
}

@for N in _ 2 3 4
half length(half$N p) {
    return fast_length(convert_float$N(p));
}

@for T in float double
@for N in _ 2 3 4
$T distance($T$N a, $T$N b) {
    return length(a - b);
}

@for N in _ 2 3 4
half distance(half$N a, half$N b) {
    return fast_distance(convert_float$N(a), convert_float$N(b));
}

// Where a vector has infinite components, they alone give its direction.
@for T in float double
@elementwise
$T __infinite_part($T x) {
    return x == INFINITY ? 1 : x == -INFINITY ? -1 : x * 0;
}

@for T,TINY,UP,DOWN in ranges
@for N in _ 2 3 4
$T$N normalize($T$N p) {
    $T squares = dot(p, p);
    if ((squares < $TINY) | (squares == INFINITY)) {
        p *= squares < $TINY ? $UP : $DOWN;
        if (dot(p, p) == INFINITY) {
            p = __infinite_part(p);
        }
        squares = dot(p, p);
        squares = squares == 0 ? 1 : squares;
    }
    return p * (1 / __ir_sqrt(squares));
}

@for N in _ 2 3 4
half$N normalize(half$N p) {
    return convert_half$N(normalize(convert_float$N(p)));
}

@for N in _ 2 3 4
float fast_length(float$N p) {
    return __ir_sqrt(dot(p, p));
}

@for N in _ 2 3 4
float fast_distance(float$N a, float$N b) {
    return fast_length(a - b);
}

@for N in _ 2 3 4
float$N fast_normalize(float$N p) {
    float squares = dot(p, p);
    return p * (1 / __ir_sqrt(squares == 0 ? 1 : squares));
}

@for A,B,R,SIGNS in packings
@requires __opencl_c_integer_dot_product_input_4x8bit
$R dot(${A}4 a, ${B}4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

@for A,B,R,SIGNS in packings
@requires __opencl_c_integer_dot_product_input_4x8bit
$R dot_acc_sat(${A}4 a, ${B}4 b, $R accumulator) {
    return add_sat(dot(a, b), accumulator);
}

@for A,B,R,SIGNS in packings
@requires __opencl_c_integer_dot_product_input_4x8bit_packed
$R dot_4x8packed_${SIGNS}_$R(uint a, uint b) {
    return dot(as_${A}4(a), as_${B}4(b));
}

@for A,B,R,SIGNS in packings
@requires __opencl_c_integer_dot_product_input_4x8bit_packed
$R dot_acc_sat_4x8packed_${SIGNS}_$R(uint a, uint b, $R accumulator) {
    return dot_acc_sat(as_${A}4(a), as_${B}4(b), accumulator);
}
