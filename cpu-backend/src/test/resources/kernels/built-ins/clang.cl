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
