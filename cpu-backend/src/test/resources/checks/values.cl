// test: past_uchar
// global: 8
// arg: int[8] range
// finds: VALUES w o | this conversion to an integer
kernel void past_uchar(global int *data) {
    int id = get_global_id(0);
    uchar byte = data[id] * 36.5f + FAULTY * 0.5f; // @o
    data[id] = byte; // @w
}

// test: constants_out_of_range
// global: 1
// arg: int[4]
// not-found-in-spirv: Clang folds the conversions
// finds: VALUES a a | this conversion to an integer
// finds: VALUES b b | this conversion to an integer
// finds: VALUES c c | this conversion to an integer
constant uchar stillConstant[(int) 2.5f + 0 * (uchar) 300.f] = {(uchar) 300.f, -1.0f};

kernel void constants_out_of_range(global int *data) {
    data[0] = (uchar) (FAULTY ? 256.0f : 255.9f); // @a
    data[1] = (uint) (FAULTY ? -1.0f : -0.9f); // @b
    data[2] = FAULTY ? INFINITY : -0x1p31f; // @c
}

// test: negative_to_uint
// global: 8
// arg: int[8] range
// finds: VALUES w o | writes a device-dependent value
kernel void negative_to_uint(global int *data) {
    int id = get_global_id(0);
    uint4 whole = convert_uint4((float4) (1, 2, data[id] - (FAULTY ? 1 : 0.99f), 4)); // @o
    data[id] = whole.z; // @w
}

// test: rounded_out_of_range
// global: 8
// arg: int[8] range
// finds: VALUES w o | out of range
kernel void rounded_out_of_range(global int *data) {
    int id = get_global_id(0);
    char rounded = convert_char_rte(data[id] + (FAULTY ? 120.5f : 120.4f)); // @o
    data[id] = rounded + convert_char_sat(1e9f); // @w
}

// test: ends_of_the_range
// global: 8
// arg: int[8] range
// finds: VALUES w o | out of range
// finds: VALUES w p | out of range
kernel void ends_of_the_range(global int *data) {
    int id = get_global_id(0);
    int top = id == 0 ? (int) (data[id] + (FAULTY ? 0x1p31f : -0x1p31f)) : 0; // @o
    ulong wide = id == 1 ? (ulong) (data[id] * (FAULTY ? 0x1p64 : 0x1.fp63)) : 0; // @p
    data[id] = top ^ (uint) (wide >> 32); // @w
}

// test: infinity_decides
// global: 8
// arg: int[8] range
// finds: VALUES b o | branches on a device-dependent value
kernel void infinity_decides(global int *data) {
    int id = get_global_id(0);
    int slope = 9 / (float) (data[id] + !FAULTY); // @o
    if (slope > 2) data[id] = 1; // @b
}

// test: nan_as_index
// global: 8
// arg: int[8] range
// finds: VALUES r o | makes an address from a device-dependent value
kernel void nan_as_index(global int *data) {
    int id = get_global_id(0);
    constant int table[2] = {1, 2};
    int at = sqrt(data[id] - (float) FAULTY) / 2; // @o
    data[id] = table[at]; // @r
}

// test: by_zero
// global: 8
// arg: int[8] range
// finds: VALUES w o | this integer division
kernel void by_zero(global int *data) {
    int id = get_global_id(0);
    uint rest = 7u % (data[id] + !FAULTY); // @o
    data[id] = rest; // @w
}

// test: least_by_minus_one
// global: 8
// arg: int[8] range
// finds: VALUES w o | this integer division
kernel void least_by_minus_one(global int *data) {
    int id = get_global_id(0);
    long quotient = (LONG_MIN + !FAULTY) / (data[id] * 2 - 1); // @o
    data[id] = quotient; // @w
}

// test: discarded
// global: 8
// arg: int[8] range
// finds: VALUES w o | this integer division
kernel void discarded(global int *data) {
    int id = get_global_id(0);
    int n = data[id];
    int quotient = 100 / n; // @o
    int whole = 1.0f / n, product = mul24(n << 22, 2), sum = INT_MAX - 1 + n;
    int kept = (n > 0 ? whole : 0) + select(0, product, n < 2) + (n < 2 ? sum >> 8 : 0) + whole * (n > 0);
    data[id] = kept + (quotient & -(n > -FAULTY)); // @w
}

// test: wide_factor
// global: 8
// arg: int[8] range
// finds: VALUES w o | 24-bit
// finds: VALUES v p | 24-bit
kernel void wide_factor(global int *data) {
    int id = get_global_id(0);
    int product = mul24(-0x7ffff9 - FAULTY - data[id], 3); // @o
    uint2 sums = mad24((uint2) (1, 0xfffff8 + FAULTY + data[id]), (uint2) 2, (uint2) -1); // @p
    data[id] = product; // @w
    data[id] = sums.y; // @v
}

// test: reversed_bounds
// global: 8
// arg: int[8] range
// finds: VALUES w o | lower bound
// finds: VALUES v p | lower bound
kernel void reversed_bounds(global int *data) {
    int id = get_global_id(0);
    int4 inside = clamp((int4) 3, 0, data[id] - FAULTY); // @o
    float eased = smoothstep(0.0f, (float) (data[id] + !FAULTY), 0.5f); // @p
    data[id] = inside.w; // @w
    data[id] = as_int(eased); // @v
}

// test: maximum_of_nan
// global: 8
// arg: int[8] range
// finds: VALUES w o | of a NaN
kernel void maximum_of_nan(global int *data) {
    int id = get_global_id(0);
    float root = sqrt(data[id] - 1.0f);
    float largest = FAULTY ? max(root, 0.0f) : max(fmax(root, 0.0f), -INFINITY); // @o
    data[id] = as_int(largest); // @w
}

// test: outside_the_domain
// global: 8
// arg: int[8] range
// finds: VALUES w o | outside the range
// finds: VALUES v p | outside the range
kernel void outside_the_domain(global int *data) {
    int id = get_global_id(0);
    float sine = half_sin(data[id] * (FAULTY ? 1e4f : 9e3f)); // @o
    uint field = bitfield_extract_unsigned(5u, data[id], 25 + FAULTY); // @p
    data[id] = as_int(sine); // @w
    data[id] = field; // @v
}

// test: extrapolated
// global: 8
// arg: int[8] range
// finds: BENIGN_VALUES w o | mix
kernel void extrapolated(global int *data) {
    int id = get_global_id(0);
    float blend = mix(1.0f, 2.0f, data[id] / (FAULTY ? 4.0f : 8.0f)); // @o
    data[id] = as_int(blend); // @w
}

// test: overflow_compared
// global: 8
// arg: int[8] range
// finds: VALUES w o | does not fit in 'int'
kernel void overflow_compared(global int *data) {
    int id = get_global_id(0);
    int x = INT_MAX - 8 + FAULTY + data[id];
    int next = x + 1; // @o
    data[id] = next > x; // @w
}

// test: overflow_ends_a_loop
// global: 8
// arg: int[8] range
// finds: VALUES b o | branches on a device-dependent value
kernel void overflow_ends_a_loop(global int *data) {
    int id = get_global_id(0);
    for (long power = data[id] + 1; power > 0 && (FAULTY || power < 1L << 60);) { // @b
        power *= 3; // @o
        data[id]++;
    }
}

// test: overflow_below
// global: 8
// arg: int[8] range
// finds: VALUES b o | signed arithmetic
// finds: VALUES c p | signed arithmetic
kernel void overflow_below(global int *data) {
    int id = get_global_id(0);
    int least = INT_MIN + !FAULTY + data[id];
    int opposite = -least; // @o
    int lower = least - (id + 1); // @p
    if (opposite < 0) data[id] = 0; // @b
    if (lower > 0) data[id] = 1; // @c
}

// test: hash_wraps
// global: 8
// arg: int[8] range
// finds: BENIGN_VALUES w o | writes an undefined value
// finds: BENIGN_VALUES r o | makes an address from an undefined value
kernel void hash_wraps(global int *data) {
    int id = get_global_id(0);
    constant int table[5] = {1, 2, 3, 4, 5};
    int hash = 17;
    for (int i = 0; i < (FAULTY ? 9 : 4) + id / 8; i++) hash = (hash * 31) ^ data[id]; // @o
    data[id] = table[abs(hash) % 5]; // @r
    data[id] = hash >> 3; // @w
}

// test: through_memory_and_calls
// global: 8
// arg: int[8] range
// finds: VALUES w o | this integer division
int inverse(int n) {
    return 1000 / n; // @o
}

kernel void through_memory_and_calls(global int *data) {
    int id = get_global_id(0);
    local int shared[8];
    int own[8];
    for (int i = 0; i < 8; i++) own[(i + id) % 8] = inverse(i + !FAULTY);
    shared[id] = own[id];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = shared[7 - id]; // @w
}

// test: counted_atomically
// global: 8
// arg: int[8] range
// finds: VALUES w w | this integer division
kernel void counted_atomically(global int *data) {
    int id = get_global_id(0);
    atomic_add(data, 10 / (id + !FAULTY)); // @w
}

// test: constant_overflow
// arg: int[1]
// finds: BENIGN_VALUES w o | does not fit in 'int'
kernel void constant_overflow(global int *data) {
    int limit = (INT_MAX + FAULTY) / 2 - 1; // @o
    if (data[0] < limit) data[0] = 1; // @w
}
