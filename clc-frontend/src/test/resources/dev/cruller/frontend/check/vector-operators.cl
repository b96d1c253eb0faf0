kernel void operands(float4 v, int4 i, uint4 u, char4 c) {
    v = i; // error: cannot convert 'int4' to 'float4'
    v = (float4) i; // error: use convert_float4 or as_float4
    i = i + u; // error: invalid operands to '+': 'int4' and 'uint4'
    i = i * 2.0f; // error: greater rank
    v = v * 2.0; // error: greater rank
    c = c + 1; // error: greater rank
    i = i + 1u; // error: greater rank
    v = v % v; // error: invalid operands to '%'
    v = ~v; // error: invalid operand to '~'
}

kernel void more(float4 v, int4 i, char4 c, long4 wide) {
    v++; // error: invalid operand to '++'
    i = 1 << i; // error: invalid operands to '<<'
    i = i << i.xy; // error: invalid operands to '<<'
    if (i) {} // error: a condition must be a scalar
    v = v ? v : v; // error: floating type
    v = wide ? v : v; // error: as many components, of one size
    i.xy = as_int2(v); // error: another size
    c = c << 1;
    i = i << c;
    v = i ? 1.0f : 2;
}
