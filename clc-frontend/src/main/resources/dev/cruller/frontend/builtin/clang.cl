// The __builtin_ functions of Clang and GCC that are ordinary functions.

@for NAME in clz ctz popcount
@for SUFFIX,T in _,uint l,ulong ll,ulong
int __builtin_$NAME$SUFFIX($T x) {
    return $NAME(x);
}

@for NAME in clz ctz
int __builtin_${NAME}s(ushort x) {
    return $NAME(x);
}

@for SUFFIX,T in _,int l,long ll,long
int __builtin_ffs$SUFFIX($T x) {
    return x == 0 ? 0 : ctz(x) + 1;
}

@for SUFFIX,T in _,uint l,ulong ll,ulong
int __builtin_parity$SUFFIX($T x) {
    return popcount(x) & 1;
}

@for SUFFIX,T in _,int l,long ll,long
int __builtin_clrsb$SUFFIX($T x) {
    return clz(x < 0 ? ~x : x) - 1;
}

@for PREFIX,T in _,int l,long ll,long
$T __builtin_${PREFIX}abs($T x) {
    return abs(x);
}

ushort __builtin_bswap16(ushort x) {
    return x << 8 | x >> 8;
}

uint __builtin_bswap32(uint x) {
    return rotate(x & 0x00ff00ff, 24U) | rotate(x & 0xff00ff00, 8U);
}

ulong __builtin_bswap64(ulong x) {
    return (ulong) __builtin_bswap32(x) << 32 | __builtin_bswap32(x >> 32);
}

@for T,BITS in uchar,8 ushort,16 uint,32 ulong,64
$T __builtin_bitreverse$BITS($T x) {
    return bit_reverse(x);
}

@for WAY,SIGN in left,+ right,-
@for T,BITS in uchar,8 ushort,16 uint,32 ulong,64
$T __builtin_rotate$WAY$BITS($T x, $T count) {
    return rotate(x, ($T) ${SIGN}count);
}

@for NAME in memcpy memmove
@for A in writable
@for B in readable
$A void *__builtin_$NAME($A void *to, const $B void *from, size_t size) {
    __ir_copy(to, from, size);
    return to;
}

@for A in writable
$A void *__builtin_memset($A void *to, int byte, size_t size) {
    __ir_fill(to, byte, size);
    return to;
}

// Skipping the cache is only a hint.
@for T in numbers
@for N in _ widths
@for A in readable
$T$N __builtin_nontemporal_load(const $A $T$N *p) {
    return *p;
}

@for T in numbers
@for N in _ widths
@for A in writable
void __builtin_nontemporal_store($T$N value, $A $T$N *p) {
    *p = value;
}

@list unary fabs sqrt cbrt floor ceil trunc rint round exp exp2 exp10 expm1 log log2 log10 log1p logb erf erfc
@list unary sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh tgamma lgamma

@for NAME in unary
@for SUFFIX,T in _,double f,float
$T __builtin_$NAME$SUFFIX($T x) {
    return $NAME(x);
}

@for NAME in nearbyint roundeven
@for SUFFIX,T in _,double f,float
$T __builtin_$NAME$SUFFIX($T x) {
    return rint(x);
}

@for NAME in copysign fmin fmax fdim fmod remainder nextafter pow atan2 hypot
@for SUFFIX,T in _,double f,float
$T __builtin_$NAME$SUFFIX($T x, $T y) {
    return $NAME(x, y);
}

@for NAME,SAME in ldexp,ldexp powi,pown
@for SUFFIX,T in _,double f,float
$T __builtin_$NAME$SUFFIX($T x, int n) {
    return $SAME(x, n);
}

@for SUFFIX,T in _,double f,float
@for A in writable
$T __builtin_frexp$SUFFIX($T x, $A int *exponent) {
    return frexp(x, exponent);
}

@for SUFFIX,T in _,double f,float
$T __builtin_fma$SUFFIX($T a, $T b, $T c) = FMA;

@for NAME in isnan isinf isfinite isnormal signbit
@for T in floats
int __builtin_$NAME($T x) {
    return $NAME(x);
}

@for NAME in isgreater isgreaterequal isless islessequal islessgreater isunordered
@for T in floats
int __builtin_$NAME($T x, $T y) {
    return $NAME(x, y);
}

// The exact result is a signed 128-bit number, of which these give the upper half.
ulong __add_high(ulong a, bool aIsNegative, ulong b, bool bIsNegative) {
    return (a + b < a) - aIsNegative - bIsNegative;
}

ulong __sub_high(ulong a, bool aIsNegative, ulong b, bool bIsNegative) {
    return bIsNegative - aIsNegative - (a < b);
}

ulong __mul_high(ulong a, bool aIsNegative, ulong b, bool bIsNegative) {
    return mul_hi(a, b) - (aIsNegative ? b : 0) - (bIsNegative ? a : 0);
}

@for NAME,OP in add,+ sub,- mul,*
@for X in int uint long ulong
@for Y in int uint long ulong
@for T in integers
@for A in writable
bool __builtin_${NAME}_overflow($X x, $Y y, $A $T *result) {
    ulong low = (ulong) x $OP (ulong) y;
    $T kept = low;
    *result = kept;
    return (ulong) kept != low || __${NAME}_high(x, x < 0, y, y < 0) != (kept < 0 ? ULONG_MAX : 0);
}

@for NAME in add sub mul
@for SIGN,SUFFIX,T in s,_,int s,l,long s,ll,long u,_,uint u,l,ulong u,ll,ulong
@for A in writable
bool __builtin_$SIGN$NAME${SUFFIX}_overflow($T x, $T y, $A $T *result) {
    return __builtin_${NAME}_overflow(x, y, result);
}

@for NAME in add sub
@for SUFFIX,T in b,uchar s,ushort _,uint l,ulong ll,ulong
@for A in writable
$T __builtin_${NAME}c$SUFFIX($T x, $T y, $T carryIn, $A $T *carryOut) {
    $T result;
    bool first = __builtin_${NAME}_overflow((ulong) x, (ulong) y, &result);
    *carryOut = __builtin_${NAME}_overflow((ulong) result, (ulong) carryIn, &result) | first;
    return result;
}
