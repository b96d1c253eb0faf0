// Clang's functions that take many types. The values come from arguments, so that none is folded.
#define CHECK(condition) if (!(condition)) failed[get_global_id(0)] = __LINE__

// test: bit_cast
// arg: int[1]
// arg: float 1
// expect failed: 0
typedef struct { ushort low, high; } halves;
constant int bitsOfTwo = __builtin_bit_cast(int, 2.0f);

kernel void bit_cast(global int *failed, float one) {
    CHECK(__builtin_bit_cast(int, one) == 0x3f800000 && bitsOfTwo == 0x40000000);
    CHECK(__builtin_bit_cast(ulong, (float2) (0, one)) == 0x3f80000000000000);
    halves parts = __builtin_bit_cast(halves, one);
    CHECK(parts.low == 0 && parts.high == 0x3f80 && __builtin_bit_cast(float, parts) == one);
    parts = __builtin_bit_cast(halves, -one);
    CHECK(parts.high == 0xbf80);
    uchar bytes[4] = {one, 2, 3, 4};
    CHECK(__builtin_bit_cast(uint, bytes) == 0x04030201 && __builtin_bit_cast(bool, bytes[0]));
    CHECK(__builtin_bit_cast(global int *, __builtin_bit_cast(long, failed) + 4) == failed + 1);
}

// test: elementwise
// arg: int[1]
// arg: int 1
// expect failed: 0
kernel void elementwise(global int *failed, int one) {
    char2 c = (char2) (-100 * one, 100);
    CHECK(all(__builtin_elementwise_abs(c) == (char2) 100));
    CHECK(all(__builtin_elementwise_add_sat(c, c) == (char2) (-128, 127)));
    CHECK(all(__builtin_elementwise_sub_sat(c, c.yx) == (char2) (-128, 127)));
    CHECK(all(__builtin_elementwise_bitreverse((uchar2) (one, 6)) == (uchar2) (128, 96)));
    CHECK(__builtin_elementwise_add_sat(c.y, c.y) == 200 && __builtin_elementwise_bitreverse(c.y) == 0x26000000);
    CHECK(__builtin_elementwise_max(-one, 1U) == UINT_MAX && __builtin_elementwise_min(-one, 1L) == -1);
    float3 f = (float3) (2.5f, -3.5f, 4) * one;
    CHECK(all(__builtin_elementwise_roundeven(f) == (float3) (2, -4, 4)));
    CHECK(all(__builtin_elementwise_round(f) == (float3) (3, -4, 4)));
    CHECK(all(__builtin_elementwise_max(f, (float3) (NAN, 0, 5)) == (float3) (2.5f, 0, 5)));
    CHECK(all(__builtin_elementwise_fma(f, f, __builtin_elementwise_abs(f)) == (float3) (8.75f, 15.75f, 20)));
    CHECK(__builtin_elementwise_sqrt(f.z) == 2 && __builtin_elementwise_copysign(f.z, f.y) == -4);
}

// test: reduce
// arg: int[1]
// arg: int 1
// expect failed: 0
kernel void reduce(global int *failed, int one) {
    int3 v = (int3) (6, -3, 5) * one;
    CHECK(__builtin_reduce_add(v) == 8 && __builtin_reduce_mul(v) == -90);
    CHECK(__builtin_reduce_and(v) == 4 && __builtin_reduce_or(v) == -1 && __builtin_reduce_xor(v) == -2);
    CHECK(__builtin_reduce_min(v) == -3 && __builtin_reduce_max(as_uint3(v)) == 4294967293U);
    CHECK(__builtin_reduce_add((uchar16) (17 * one)) == 16);
    CHECK(__builtin_reduce_max((float4) (NAN, one, 7, -8)) == 7);
}

// test: math
// arg: int[1]
// arg: float 6.5
// expect failed: 0
kernel void math(global int *failed, float x) {
    int exponent;
    CHECK(__builtin_frexpf(x, &exponent) == 0.8125f && exponent == 3);
    CHECK(__builtin_nearbyintf(x) == 6 && __builtin_powif(x, 2) == 42.25f);
    CHECK(__builtin_isgreater(x, 6.0f) && !__builtin_islessgreater(x, NAN) && __builtin_isunordered(x, NAN));
    CHECK(__builtin_clzs(x) == 13 && __builtin_ctzs(x) == 1);
}

// test: sync_results
// scalar-only: nand is a loop
// arg: int[1]
// arg: uint[1] 12
// expect failed: 0
kernel void sync_results(global int *failed, global uint *p) {
    CHECK(__sync_fetch_and_add(p, 3) == 12 && __sync_sub_and_fetch(p, 1) == 14);
    CHECK(__sync_and_and_fetch(p, 7) == 6 && __sync_or_and_fetch(p, 3) == 7 && __sync_xor_and_fetch(p, 9) == 14);
    CHECK(__sync_fetch_and_nand(p, 6) == 14 && __sync_nand_and_fetch(p, ~0U) == 6);
    CHECK(__sync_val_compare_and_swap(p, 5, 0) == 6 && !__sync_bool_compare_and_swap(p, 5, 0));
    CHECK(__sync_bool_compare_and_swap(p, 6, 8) && __sync_swap(p, 9) == 8);
    CHECK(__sync_fetch_and_umax(p, ~0U) == 9 && __sync_fetch_and_max((global int *) p, 2) == -1);
    CHECK(__sync_lock_test_and_set(p, 1) == 2);
    __sync_lock_release(p);
    __sync_synchronize();
    CHECK(*p == 0);
}

// test: sync_together
// scalar-only: nand is a loop
// global: 64
// local: 16
// arg: long[2]
// expect totals: 274877906944 0
kernel void sync_together(global long *totals) {
    local int count;
    count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    __sync_add_and_fetch(&count, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    __sync_fetch_and_add(totals, (long) count << 28);
    __sync_fetch_and_nand(totals + 1, -1);
}
