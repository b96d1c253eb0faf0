// options: -cl-fast-relaxed-math

// test: infinity_clamped
// global: 8
// arg: int[8] range
// finds: VALUES w o | fast-math
kernel void infinity_clamped(global int *data) {
    int id = get_global_id(0);
    float ratio = 1.0f / (data[id] + !FAULTY); // @o
    data[id] = as_int(min(1.0f, ratio)); // @w
}

// test: infinity_discarded
// global: 8
// arg: int[8] range
// finds: VALUES w o | fast-math
kernel void infinity_discarded(global int *data) {
    int id = get_global_id(0);
    float4 logarithms = log((float4) (1, data[id], 2, 3)); // @o
    data[id] = as_int(logarithms.x + (data[id] > -FAULTY ? logarithms.y : 0)); // @w
}

// test: nan_tested
// not-found-in-spirv: Clang folds the tests away
// global: 8
// arg: int[8] range
// finds: VALUES b b | fast-math
// finds: VALUES c c | fast-math
kernel void nan_tested(global int *data) {
    int id = get_global_id(0);
    float given = as_float(data[id] | (FAULTY ? 0x7fc00000 : 0));
    if (isnan(given)) data[id] = 0; // @b
    if (given != given) data[id] = 1; // @c
}

// test: search_from_infinity
// global: 8
// arg: int[8] range
// finds: BENIGN_VALUES b b | comparison with an infinity
kernel void search_from_infinity(global int *data) {
    int id = get_global_id(0);
    float least = FAULTY ? INFINITY : FLT_MAX;
    for (int i = 0; i <= id; i++) if (i - 3.0f < least) least = i - 3.0f; // @b
    data[id] = least;
}
