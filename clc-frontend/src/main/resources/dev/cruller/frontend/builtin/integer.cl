// The integer functions and the extended bit operations. Narrow types compute in an int, where nothing overflows.

@list narrow char uchar short ushort
@list full int uint long ulong

// The check of values would take a comparison for the program's own, which must not follow an overflow.
@for T in signeds
@elementwise
$T.unsigned abs($T x) {
    return max(x, ($T) -x);
}

@for T in unsigneds
@elementwise
$T abs($T x) {
    return x;
}

@for T in integers
@elementwise
$T.unsigned abs_diff($T x, $T y) {
    return ($T.unsigned) max(x, y) - ($T.unsigned) min(x, y);
}

@for NAME,OP in add,+ sub,-
@for T in narrow
@elementwise
$T ${NAME}_sat($T x, $T y) {
    return clamp(x $OP y, $T.min, $T.max);
}

@for T in int long
@elementwise
$T add_sat($T x, $T y) {
    $T sum = ($T.unsigned) x + y;
    $T limit = (x >> ($T.bits - 1)) ^ $T.max;
    return ((sum ^ x) & (sum ^ y)) < 0 ? limit : sum;
}

@for T in uint ulong
@elementwise
$T add_sat($T x, $T y) {
    return x + min(y, ~x);
}

@for T in int long
@elementwise
$T sub_sat($T x, $T y) {
    $T difference = ($T.unsigned) x - y;
    $T limit = (x >> ($T.bits - 1)) ^ $T.max;
    return ((x ^ y) & (x ^ difference)) < 0 ? limit : difference;
}

@for T in uint ulong
@elementwise
$T sub_sat($T x, $T y) {
    return x - min(x, y);
}

@for T in integers
@elementwise
$T hadd($T x, $T y) {
    return (x & y) + ((x ^ y) >> 1);
}

@for T in integers
@elementwise
$T rhadd($T x, $T y) {
    return (x | y) - ((x ^ y) >> 1);
}

@for T in full
@elementwise
$T mul_hi($T x, $T y) = MUL_HIGH_$T.sign;

@for T in narrow
@elementwise
$T mul_hi($T x, $T y) {
    return (($T.wide) x * ($T.wide) y) >> $T.bits;
}

@for T in integers
@elementwise
$T mad_hi($T a, $T b, $T c) {
    return ($T.unsigned) mul_hi(a, b) + c;
}

@for T,WIDE in char,int uchar,int short,int ushort,uint int,long uint,ulong
@elementwise
$T mad_sat($T a, $T b, $T c) {
    return clamp(($WIDE) a * b + c, ($WIDE) $T.min, ($WIDE) $T.max);
}

@elementwise
long mad_sat(long a, long b, long c) {
    ulong product = (ulong) a * b;
    ulong low = product + c;
    long high = mul_hi(a, b) + (c >> 63) + (low < product);
    long limit = (high >> 63) ^ LONG_MAX;
    return high == (long) low >> 63 ? low : limit;
}

@elementwise
ulong mad_sat(ulong a, ulong b, ulong c) {
    ulong sum = add_sat(a * b, c);
    return mul_hi(a, b) != 0 ? ULONG_MAX : sum;
}

// The result for an operand of more than 24 bits is ours to choose, and the whole product is the cheapest.
@for T in int uint
@elementwise
$T mul24($T x, $T y) = MUL;

@for T in int uint
@elementwise
$T mad24($T x, $T y, $T z) {
    return (uint) x * y + z;
}

@for T in full
@elementwise
$T clz($T x) = LEADING_ZEROS;

@for T in narrow
@elementwise
$T clz($T x) {
    return clz((uint) ($T.unsigned) x) - (32 - $T.bits);
}

@for T in full
@elementwise
@since 200
$T ctz($T x) = TRAILING_ZEROS;

@for T in narrow
@elementwise
@since 200
$T ctz($T x) {
    return ctz(x | (1 << $T.bits));
}

@for T in full
@elementwise
@since 120
$T popcount($T x) = BIT_COUNT;

@for T in narrow
@elementwise
@since 120
$T popcount($T x) {
    return popcount((uint) ($T.unsigned) x);
}

@for T in full
@elementwise
$T rotate($T x, $T count) = ROTATE_LEFT;

@for T in narrow
@elementwise
$T rotate($T x, $T count) {
    uint shifted = (uint) ($T.unsigned) x << (count & ($T.bits - 1));
    return shifted | (shifted >> $T.bits);
}

@for T in narrow int uint
@elementwise
$T.wide upsample($T high, $T.unsigned low) {
    return (($T.wide.unsigned) high << $T.bits) | low;
}

// A shift by the whole width would count as none, so that case is apart.
@for T in unsigneds
$T __low_bits_$T(uint count) {
    $T partial = (($T) 1 << count) - 1;
    return count < $T.bits ? partial : $T.max;
}

@for T in integers
@elementwise
@fixed offset count
@requires cl_khr_extended_bit_ops
$T bitfield_insert($T base, $T insert, uint offset, uint count) {
    $T.unsigned field = __low_bits_$T.unsigned(count) << offset;
    return (base & ~field) | ((($T.unsigned) insert << offset) & field);
}

@for T in integers
@elementwise
@fixed offset count
@requires cl_khr_extended_bit_ops
$T.unsigned bitfield_extract_unsigned($T base, uint offset, uint count) {
    return (($T.unsigned) base >> offset) & __low_bits_$T.unsigned(count);
}

@for T in integers
@elementwise
@fixed offset count
@requires cl_khr_extended_bit_ops
$T.signed bitfield_extract_signed($T base, uint offset, uint count) {
    $T.unsigned mask = __low_bits_$T.unsigned(count);
    $T.unsigned top = mask ^ (mask >> 1);
    return (bitfield_extract_unsigned(base, offset, count) ^ top) - top;
}

@for T in narrow int uint
@elementwise
@requires cl_khr_extended_bit_ops
$T bit_reverse($T base) {
    uint x = base;
    x = ((x & 0x55555555) << 1) | ((x >> 1) & 0x55555555);
    x = ((x & 0x33333333) << 2) | ((x >> 2) & 0x33333333);
    x = ((x & 0x0f0f0f0f) << 4) | ((x >> 4) & 0x0f0f0f0f);
    return __builtin_bswap32(x) >> (32 - $T.bits);
}

@for T in long ulong
@elementwise
@requires cl_khr_extended_bit_ops
$T bit_reverse($T base) {
    return upsample(bit_reverse((uint) base), bit_reverse((uint) (base >> 32)));
}
