// test: bits
// arg: uint 305419896
// arg: uint[8]
// expect out: 3 3 13 4 1 2018915346 510274632 2166572391
kernel void bits(uint x, global uint *out) {
    out[0] = __builtin_clz(x);
    out[1] = __builtin_ctzl(x);
    out[2] = __builtin_popcount(x);
    out[3] = __builtin_ffs(x);
    out[4] = __builtin_parity(x);
    out[5] = __builtin_bswap64(x) >> 32;
    out[6] = __builtin_bitreverse32(x);
    out[7] = __builtin_rotateright32(x, 4);
}

// test: carries
// arg: uint 4294967295
// arg: uint[8]
// expect out: 0 1 4294967295 1 6 0 31 23
kernel void carries(uint ones, global uint *out) {
    out[0] = __builtin_addc(ones, 0, 1, out + 1);
    out[2] = __builtin_subc(ones, ones, 1, out + 3);
    uchar carry;
    out[4] = __builtin_addcb(2, 3, 1, &carry);
    out[5] = carry;
    out[6] = __builtin_clrsb(ones);
    out[7] = __builtin_clrsb(ones >> 24);
}

// test: hints_and_math
// arg: float[8] 1 2 3 4 0 0 0 0
// expect data: 8 1 2147483648 4 1 2 3 4
kernel void hints_and_math(global float *data) {
    __builtin_nontemporal_store(__builtin_nontemporal_load((global float4 *) data), (global float4 *) data + 1);
    data[0] = __builtin_ldexpf(__builtin_nontemporal_load(data), 3);
    data[1] = __builtin_coshf(__builtin_fdimf(data[1], 5));
    data[2] = (__UINT32_TYPE__) __INT_MAX__ + 1;
    data[3] = sizeof(__INT16_TYPE__) + sizeof(__UINT16_TYPE__);
}
