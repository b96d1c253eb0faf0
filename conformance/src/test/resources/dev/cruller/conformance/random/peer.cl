// What a peer gets wrong, written out. It stands before the random kernels in a peer's programs.

#define FOR_WIDTHS(F, T, W) F(T, W) F(T##2, W##2) F(T##3, W##3) F(T##4, W##4) F(T##8, W##8) F(T##16, W##16)
#define HELPER static inline __attribute__((overloadable))

#define MAD_SAT(T, W) \
    HELPER T exact_mad_sat(T a, T b, T c) { return convert_##T##_sat(convert_##W(a) * convert_##W(b) + convert_##W(c)); }
#define MAD_SAT_UNSIGNED(T, U) \
    HELPER T exact_mad_sat(T a, T b, T c) { return mul_hi(a, b) != 0 ? (T) ULONG_MAX : add_sat(a * b, c); }
#define MAD_SAT_SIGNED(T, U) \
    HELPER T exact_mad_sat(T a, T b, T c) { \
        U low = as_##U(a) * as_##U(b) + as_##U(c); \
        T high = mul_hi(a, b) + (c >> 63) + (low < as_##U(c) ? (T) 1 : (T) 0); \
        return high == as_##T(low) >> 63 ? as_##T(low) : high < 0 ? (T) LONG_MIN : (T) LONG_MAX; \
    }

FOR_WIDTHS(MAD_SAT, char, int)
FOR_WIDTHS(MAD_SAT, uchar, uint)
FOR_WIDTHS(MAD_SAT, short, int)
FOR_WIDTHS(MAD_SAT, ushort, uint)
FOR_WIDTHS(MAD_SAT, int, long)
FOR_WIDTHS(MAD_SAT, uint, ulong)
FOR_WIDTHS(MAD_SAT_SIGNED, long, ulong)
FOR_WIDTHS(MAD_SAT_UNSIGNED, ulong, ulong)
#undef mad_sat
#define mad_sat exact_mad_sat

// All work-items of a sub-group call these, so the first is number 0. Intel's runtime crashes on them.
#define sub_group_elect() (get_sub_group_local_id() == 0)
#define sub_group_broadcast_first(x) sub_group_broadcast(x, 0)

#define CLUSTERED(x, size, join) ({ \
    __typeof__((x) + 0) joined = (x); \
    for (uint apart = 1; apart < size; apart *= 2) { \
        __typeof__(joined) other = sub_group_shuffle_xor(joined, apart); \
        joined = join; \
    } \
    joined; \
})
#define sub_group_clustered_reduce_add(x, size) CLUSTERED(x, size, joined + other)
#define sub_group_clustered_reduce_max(x, size) CLUSTERED(x, size, max(joined, other))

// Intel's runtime gets some products of a sub-group wrong. All of them are unsigned.
#define PRODUCT(x, count) ({ \
    __typeof__(x) factor = (x); \
    ulong product = 1; \
    for (uint lane = 0; lane < get_sub_group_size(); lane++) { \
        ulong other = sub_group_broadcast((ulong) factor, lane); \
        product *= lane < (count) ? other : 1; \
    } \
    (__typeof__(factor)) product; \
})
#define sub_group_non_uniform_reduce_mul(x) PRODUCT(x, get_sub_group_size())
#define sub_group_non_uniform_scan_inclusive_mul(x) PRODUCT(x, get_sub_group_local_id() + 1)
#define sub_group_non_uniform_scan_exclusive_mul(x) PRODUCT(x, get_sub_group_local_id())

// Intel's runtime writes a fourth half.
#define vstorea_half3(x, offset, p) vstore_half3(x, 0, (p) + 4 * (offset))
#define vstorea_half3_rte(x, offset, p) vstore_half3_rte(x, 0, (p) + 4 * (offset))
#define vstorea_half3_rtz(x, offset, p) vstore_half3_rtz(x, 0, (p) + 4 * (offset))
#define vstorea_half3_rtp(x, offset, p) vstore_half3_rtp(x, 0, (p) + 4 * (offset))
#define vstorea_half3_rtn(x, offset, p) vstore_half3_rtn(x, 0, (p) + 4 * (offset))
