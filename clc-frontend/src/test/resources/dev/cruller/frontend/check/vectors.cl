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

void braces(void) {
    int4 none = {}, each = {1, 2, 3, 4};
    int4 one = {1}; // error: needs 4 components, not 1
    each = (int4) {1}; // error: needs 4 components, not 1
}
