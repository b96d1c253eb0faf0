// options: -cl-std=CL3.0

// test: forgotten_zero
// global: 8
// arg: float[8]
// arg: int 5
// finds: UNSET w d | it comes from 'sum', which is declared here without a value
kernel void forgotten_zero(global float *out, int n) {
    float sum; // @d
    if (!FAULTY) sum = 0;
    for (int i = 0; i < n; i++) sum += exp(i * 0.5f);
    out[get_global_id(0)] = sum; // @w
}

// test: one_path
// global: 16
// arg: int[16] range
// finds: UNSET b d | work-item (15, 0, 0): branches on an unset value
kernel void one_path(global int *data) {
    int id = get_global_id(0);
    int limit; // @d
    if (data[id] < 16 - FAULTY) limit = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (limit > 3) data[id] = 0; // @b
}

// test: address
// global: 4
// arg: int[4]
// arg: int[4]
// finds: UNSET r d | makes an address from an unset value
kernel void address(const global int *in, global int *out) {
    int2 at; // @d
    at.x = 1;
    out[get_global_id(0)] = in[FAULTY ? at.y : at.x]; // @r
}

// test: printed
// arg: int 0
// finds: UNSET p d | prints an unset value
kernel void printed(int given) {
    int value; // @d
    if (given == FAULTY) value = 1;
    printf("%d\n", value); // @p
}

// test: private_array
// global: 16
// arg: int[16]
// arg: int 6
// finds: UNSET w d | 'window'
kernel void private_array(global int *out, int n) {
    int id = get_global_id(0);
    for (int round = 0; round < n; round += 3) {
        int window[8]; // @d
        for (int i = round * FAULTY; i < n; i++) window[i] = i;
        out[id] = window[id % n]; // @w
    }
}

// test: local_memory
// global: 32
// local: 16
// arg: int[32]
// arg: local 64
// finds: UNSET w r | read here from a part of argument 1 'tile' that nothing had written
kernel void local_memory(global int *out, local int *tile) {
    int id = get_local_id(0);
    if (!FAULTY || get_global_id(0) != 19) tile[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    int value = tile[15 - id]; // @r
    out[get_global_id(0)] = value * 2; // @w
}

// test: through_local_memory
// global: 8
// arg: int[8]
// finds: UNSET w d | 'value'
kernel void through_local_memory(global int *out) {
    local int tile[8];
    int id = get_local_id(0);
    int value; // @d
    if (id < 4) value = id;
    tile[id] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[FAULTY ? 7 - id : id % 4]; // @w
}

// test: new_buffer
// global: 8
// arg: int[16]
// arg: int[8]
// unset: scratch
// finds: UNSET w r | argument 0 'scratch'
kernel void new_buffer(global int *scratch, global int *out) {
    int id = get_global_id(0);
    scratch[id] = id;
    int value = scratch[id + 8 * FAULTY]; // @r
    out[id] = value; // @w
}

// test: bins_not_cleared
// global: 8
// arg: int[2]
// unset: total
// finds: UNSET a a | argument 0 'total'
// finds: UNSET w r | local variable 'count'
kernel void bins_not_cleared(global int *total) {
    local int count;
    if (!FAULTY && get_local_id(0) == 0) count = total[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    atomic_inc(total); // @a
    atomic_inc(&count); // @r
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) total[1] = count; // @w
}

// test: missing_return
// global: 4
// arg: int[4] range
// finds: UNSET w e | 'positive' ends here without returning a value
int positive(int x) {
    if (x > 0) return x;
} // @e

kernel void missing_return(global int *data) {
    data[get_global_id(0)] = positive(data[get_global_id(0)] + !FAULTY); // @w
}

// test: spare_component
// global: 4
// arg: float4[4] 1.5
// finds: UNSET w d | 'v'
kernel void spare_component(global float4 *data) {
    float4 v; // @d
    v.xyz = data[get_global_id(0)].xyz;
    float4 result = fmax(fmod(sin(v), 0.5f), 0.25f);
    data[get_global_id(0)] = FAULTY ? result : result.xyzx; // @w
}

// test: not_chosen
// global: 8
// arg: int[8] range
// finds: UNSET w d | 'value'
kernel void not_chosen(global int *data) {
    int id = get_global_id(0);
    int value; // @d
    if (id < 4) value = data[id];
    bool large = id < 4 && value > 1;
    data[id] = large + select(value, 9, id >= 4 + FAULTY) + (value & (id < 4 ? 15 : 0)); // @w
}

// test: decided_in_a_built_in
// arg: float[1]
// arg: int 1
// finds: UNSET w d | 'x'
kernel void decided_in_a_built_in(global float *out, int given) {
    float x; // @d
    if (given != FAULTY) x = 2;
    *out = step(1.0f, x) + sign(x); // @w
}

// test: broadcast
// global: 16
// arg: int[16]
// finds: UNSET w d | 'value'
kernel void broadcast(global int *out) {
    int value; // @d
    if (get_local_id(0) == 0) value = 5;
    out[get_global_id(0)] = work_group_broadcast(value, FAULTY); // @w
}

typedef struct { char tag; double value; float3 direction; } Padded;

// test: padding
// global: 2
// arg: uchar[64]
// arg: uchar[64]
// arg: uchar[64]
// arg: int 32
// finds: UNSET a d | to bytes[
// finds: UNSET b d | to bytes[
// finds: UNSET c e | to words[
kernel void padding(global Padded *whole, global uchar *bytes, global uint *words, int size) {
    int id = get_global_id(0);
    Padded p; // @d
    Padded q; // @e
    p.tag = q.tag = 1;
    p.direction = q.direction = 2.0f;
    if (!FAULTY) p.value = q.value = 3;
    whole[id] = p;
    bytes[id * size] = whole[id].value; // @a
    for (int i = 0; i < size; i++) bytes[id * size + i] = ((uchar *) &p)[i]; // @b
    for (int i = 0; i < 8; i++) words[id * 8 + i] = ((uint *) &q)[i]; // @c
}

typedef struct { Padded items[20]; union { char small; long large; } either; } Large;

// test: large_copy
// arg: uchar[656]
// arg: int 20
// finds: UNSET w d | 'first'
kernel void large_copy(global Large *out, int n) {
    Large first; // @d
    for (int i = 0; i < n - FAULTY; i++) first.items[i] = (Padded) {1, 2, (float3) 3};
    first.either.small = 1;
    Large second = first;
    *out = second;
    out->items[0].tag = out->items[18].tag;
    out->items[1].tag = out->items[19].tag; // @w
}

// test: unset_again
// global: 16
// arg: int[16] range
// finds: UNSET w d | 'late'
kernel void unset_again(global int *data) {
    local int tile[16];
    int id = get_local_id(0);
    int late; // @d
    if (data[id] < 16 - FAULTY) late = 1;
    tile[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    int first = tile[15 - id];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = late;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[id] = first + tile[15 - id]; // @w
}

typedef struct { int low, high, pad, reserved; } Range;

// test: no_name_makes_padding
// global: 4
// arg: int[4]
// finds: UNSET w d | 'range'
kernel void no_name_makes_padding(global int *out) {
    local Range tile[4];
    int id = get_local_id(0);
    Range range; // @d
    range.low = range.pad = id;
    if (!FAULTY) range.reserved = id + 1;
    tile[id] = range;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[3 - id].pad + tile[3 - id].reserved; // @w
}

// test: wholly_unset
// global: 4
// arg: int[16]
// arg: int4[4]
// arg: uchar[656]
// finds: UNSET a d | to ranges[
// finds: UNSET b e | to vectors[
// finds: UNSET c f | to large[
kernel void wholly_unset(global Range *ranges, global int4 *vectors, global Large *large) {
    int id = get_global_id(0);
    Range range; // @d
    char4 narrow; // @e
    Large big; // @f
    if (!FAULTY) range.high = narrow.y = big.items[id].tag = 1;
    ranges[id] = range; // @a
    vectors[id] = convert_int4(narrow); // @b
    if (id == 0) *large = big; // @c
}

// test: computed_from_a_part
// global: 4
// arg: int[16]
// arg: int[8]
// finds: UNSET a d | to ranges[
// finds: UNSET b e | to pairs[
kernel void computed_from_a_part(global Range *ranges, global int *pairs) {
    int id = get_global_id(0);
    Range range; // @d
    range.low = 1;
    if (FAULTY) range.high++;
    ranges[id] = range; // @a
    int2 pair; // @e
    pair.x = id;
    vstore2(FAULTY ? pair ^ 5 : pair, id, pairs); // @b
}

typedef struct { int kind; union { float real; uchar bytes[4]; } as; short spare[2]; } Tagged;

Tagged tagged(int kind) {
    Tagged made;
    made.kind = kind;
    made.as.bytes[1] = 2;
    return made;
}

// test: copied_in_many_ways
// global: 4
// arg: int[36]
// arg: int[4]
// finds: UNSET w d | 'pair'
kernel void copied_in_many_ways(global Tagged *all, global int *out) {
    int id = get_global_id(0);
    Tagged one = tagged(id);
    all[3 * id] = one;
    all[3 * id + 1] = all[3 * id];
    short2 pair; // @d
    pair.x = 1;
    *(short2 *) one.spare = pair;
    __builtin_memcpy(&all[3 * id + 2], &one, sizeof one);
    out[id] = all[3 * id + 1].as.bytes[1] + all[3 * id + 2].spare[FAULTY]; // @w
}

// test: fourth_of_three
// arg: float[4]
// arg: float 2
// finds: UNSET b d | it comes from 'as_float4(float3).w'
kernel void fourth_of_three(global float *out, float x) {
    float4 wide = as_float4((float3) x); // @d
    if (dot(FAULTY ? wide : (float4) (wide.xyz, 0), (float4) 1) > 0) out[0] = 1; // @b
    *(global float4 *) out = wide;
}
