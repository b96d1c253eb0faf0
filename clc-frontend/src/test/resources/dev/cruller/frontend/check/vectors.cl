kernel void components(float4 v, float2 pair, float3 triple) {
    v.xx = pair; // error: components repeat
    v.x = pair.z; // error: 'z' names no components of 'float2'
    v.x = triple.w; // error: 'w' names no components of 'float3'
    v.x = v.s4; // error: names no components
    pair = v.xg; // error: names no components
    v.x = v.xyzwx.x; // error: no vector has 5 components
    float *p = &v.x; // error: address of a vector component
    (v + v).x = 1; // error: not assignable
    v.xy = triple; // error: cannot convert 'float3' to 'float2'
    v.x = v.x.x; // error: 'float' is no struct, union or vector
    pair = triple.hi;
    v.hi.lo = v[1];
}

kernel void literals(float4 v, int2 integers) {
    v = (float4)(1, 2); // error: needs 4 components, not 2
    v = (float4)(v, 1); // error: needs 4 components, not 5
    v = (float4)(integers, 1, 2); // error: cannot convert 'int2' to 'float2'
    float4 partial = {1, 2}; // error: needs 4 components, not 2
    v = (float4)(v.xy, 1, 2.5);
    v = 1;
}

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
