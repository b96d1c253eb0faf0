_Static_assert(__builtin_clz(1) == 31 && __builtin_clzl(1) == 63 && __builtin_clzs(1) == 15, "");
_Static_assert(__builtin_ctz(48) == 4 && __builtin_ffs(-8) == 4 && __builtin_ffsl(0) == 0, "");
_Static_assert(__builtin_popcount(-1) == 32 && __builtin_popcountl(-1) == 64 && __builtin_parity(7) == 1, "");
_Static_assert(__builtin_bswap16(0x1280) == 0x8012 && __builtin_bswap32(0x11223384) == 0x84332211, "");
_Static_assert(__builtin_bitreverse8(3) == 0xc0 && __builtin_bitreverse64(1) == 1UL << 63, "");
_Static_assert(__has_builtin(__builtin_bit_cast) && __has_builtin(__builtin_reduce_add), "");
_Static_assert(__has_builtin(__sync_swap) && !__has_builtin(__sync_nothing) && !__has_builtin(sqrt), "");
_Static_assert(__UINT32_MAX__ == 4294967295 && __INT16_MAX__ == 32767 && __SIZE_MAX__ == (size_t) -1, "");
_Static_assert(__LP64__ && __FLT_MANT_DIG__ == 24 && __DBL_MANT_DIG__ == 53, "");

typedef struct { int x, y; } point;

void misuse(global char *bytes, global float *floats, const global int *fixed, point p, int i, float4 v) {
    __sync_fetch_and_add(bytes, 1);
    __sync_swap(floats, 1); // error: an integer or a pointer
    __sync_lock_release(fixed); // error: writable
    __sync_fetch_and_add(i, 1); // error: needs a pointer
    __builtin_bit_cast(long, i); // error: another size
    __builtin_bit_cast(int, p); // error: another size
    __builtin_bit_cast(int[2], p); // error: cannot reinterpret
    __builtin_bit_cast(point, (void) 0); // error: cannot reinterpret
    __builtin_bit_cast(point, p).x = 1; // error: not assignable
    __builtin_elementwise_sqrt(i); // error: __builtin_elementwise_sqrt(int)
    __builtin_reduce_add(v); // error: no matching function
}
