// options: -cl-std=CL3.0

// test: missing_barrier
// global: 64
// local: 32
// arg: int[64]
// finds: RACES w r | ] in a data race
kernel void missing_barrier(global int *out) {
    local int tile[32];
    int id = get_local_id(0);
    tile[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[id] = id + 1; // @w
    if (!FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[31 - id]; // @r
}

// test: next_round_overwrites
// global: 16 16
// local: 8 8
// arg: int[256]
// arg: local 256
// arg: int 3
// finds: RACES w r | with no barrier for local memory between
kernel void next_round_overwrites(global int *out, local int *tile, int rounds) {
    int x = get_local_id(0), y = get_local_id(1), sum = 0;
    for (int t = 0; t < rounds; t++) {
        tile[y * 8 + x] = t + x; // @w
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += tile[x * 8 + y]; // @r
        if (!FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_linear_id()] = sum;
}

// test: other_arm
// global: 8
// arg: int[8]
// finds: RACES w r | flag
kernel void other_arm(global int *out) {
    local int flag[2];
    int id = get_local_id(0);
    if (id < 2) flag[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 3) {
        flag[0] = 1; // @w
    } else {
        out[id] = flag[!FAULTY]; // @r
    }
}

// test: wrong_fence
// global: 16
// arg: int[16]
// arg: int[16]
// finds: RACES w r | with no barrier for global memory between
kernel void wrong_fence(global int *data, global int *out) {
    int id = get_global_id(0);
    data[id] = id; // @w
    barrier(FAULTY ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
    out[id] = data[15 - id]; // @r
}

// test: between_groups
// global: 32
// local: 16
// arg: int[32]
// arg: int[32]
// finds: RACES w r | of another work-group
kernel void between_groups(global int *data, global int *out) {
    int id = get_global_id(0);
    data[id] = id; // @w
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = data[id ^ (FAULTY ? 16 : 8)]; // @r
}

// test: names_both
// global: 6 5
// local: 4 2
// offset: 10 20
// arg: int[4]
// finds: RACES a b | work-item (15, 24, 0)
// finds: RACES a b | work-item (11, 23, 0)
// finds: RACES a b | out[2]
kernel void names_both(global int *out) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x == 15 && y == 24) out[2] = 1; // @a
    if (x == 11 && y == 23) out[FAULTY ? 2 : 3] = 2; // @b
}

// test: lost_update
// global: 256
// local: 64
// arg: int[1]
// finds: RACES r w | sum[
// finds: RACES w w | writes the same place
kernel void lost_update(global int *sum) {
    if (FAULTY) {
        int old = *sum; // @r
        *sum = old + get_global_id(0); // @w
    } else {
        atomic_add(sum, get_global_id(0));
    }
}

// test: unequal_writes
// global: 256
// local: 32
// arg: int[1]
// finds: RACES w w | found[
kernel void unequal_writes(global int *found) {
    *found = FAULTY && get_global_id(0) == 77 ? 2 : 1; // @w
}

// test: equal_writes
// global: 8
// checks: EQUAL_WRITES
// arg: int[8]
// finds: RACES w w | found[
kernel void equal_writes(global int *found) {
    found[FAULTY ? 0 : get_global_id(0)] = 1; // @w
}

// test: bytes_of_a_word
// global: 64
// local: 16
// arg: uchar[68]
// finds: RACES a b | out[
kernel void bytes_of_a_word(global uchar *out) {
    int id = get_global_id(0);
    if (id == 0) ((global uint *) out)[FAULTY ? 15 : 16] = 0xffffffff; // @a
    out[id] = id; // @b
}

// test: components
// global: 2
// arg: float4[1]
// finds: RACES a b | v[0].y
kernel void components(global float4 *v) {
    if (get_global_id(0) == 0) v->xy = 1.0f; // @a
    else vstore2((float2) 2.0f, 0, (global float *) v + (FAULTY ? 1 : 2)); // @b
}

// test: one_reader_among_many
// global: 128
// local: 32
// arg: int[2]
// arg: int[128]
// finds: RACES r w | of another work-group
kernel void one_reader_among_many(global int *shared, global int *out) {
    out[get_global_id(0)] = shared[0]; // @r
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_global_id(0) == 127) shared[!FAULTY] = 1; // @w
}

// test: aliased
// global: 32
// arg: int[33] range
// arg: int[33]
// alias: out in
// finds: RACES r w | in a data race
kernel void aliased(const global int *in, global int *out) {
    int value = in[get_global_id(0) + FAULTY]; // @r
    out[get_global_id(0)] = value + 5; // @w
}

// test: swapped_pointers
// global: 16
// arg: int[16]
// arg: int 3
// finds: RACES r w | for local memory
kernel void swapped_pointers(global int *out, int steps) {
    local int a[16], b[16];
    local int *from = a, *to = b;
    int id = get_local_id(0);
    a[id] = b[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < steps; i++) {
        int value = from[(id + 1) % 16]; // @r
        to[id] = value; // @w
        if (!FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
        local int *old = from;
        from = to;
        to = old;
    }
    out[id] = from[id];
}

typedef struct { int values[100]; } Large;

// test: large_copies
// global: 4
// arg: int[400] range
// arg: int[100]
// finds: RACES w w | to[
kernel void large_copies(const global Large *from, global Large *to) {
    *to = from[FAULTY ? get_global_id(0) : 1]; // @w
}

global int calls;

// test: program_variable
// global: 8
// finds: RACES w w | calls
kernel void program_variable(void) {
    if (FAULTY || get_global_id(0) == 0) calls = get_global_id(0); // @w
}

// test: image_writes
// global: 4 4
// arg: image 4 4 1 1 0x10B0 0x10DC uint[16]
// finds: RACES w w | of argument 0 'image'
kernel void image_writes(write_only image2d_t image) {
    int2 at = (int2) (get_global_id(0), get_global_id(1));
    write_imageui(image, FAULTY ? at / 2 : at, (uint4) at.x); // @w
}

// test: image_barrier
// global: 4
// arg: image 4 1 1 1 0x10B0 0x10DC uint[4]
// arg: uint[4]
// finds: RACES w r | with no barrier for image memory between
kernel void image_barrier(read_write image1d_t image, global uint *out) {
    int x = get_global_id(0);
    write_imageui(image, x, (uint4) x); // @w
    work_group_barrier(FAULTY ? CLK_LOCAL_MEM_FENCE : CLK_IMAGE_MEM_FENCE);
    out[x] = read_imageui(image, 3 - x).x; // @r
}

// test: past_the_sub_group
// global: 32
// arg: int[32]
// finds: RACES w r | tile[
kernel void past_the_sub_group(global int *out) {
    local int tile[32];
    int id = get_local_id(0);
    tile[id] = id; // @w
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[id ^ (FAULTY ? get_max_sub_group_size() : 1)]; // @r
}

// test: collective_is_no_fence
// global: 16
// arg: int[16]
// finds: RACES w r | tile[
kernel void collective_is_no_fence(global int *out) {
    local int tile[16];
    int id = get_local_id(0);
    tile[id] = id; // @w
    int total = work_group_reduce_add(id);
    if (!FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = total + tile[15 - id]; // @r
}

// test: groups_of_one
// global: 256
// local: 1
// arg: int[256]
// finds: RACES w w | of another work-group
kernel __attribute__((reqd_work_group_size(1, 1, 1))) void groups_of_one(global int *out) {
    out[get_global_id(0) >> FAULTY] = get_global_id(0); // @w
}

// test: all_store_one_value
// global: 32
// arg: int[32]
// arg: int 3
// finds: RACES w r | shared
kernel void all_store_one_value(global int *out, int n) {
    local int shared;
    int id = get_local_id(0);
    shared = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!FAULTY || id < 16) shared = n; // @w
    for (int i = 0; i < n; i++) out[id] += shared; // @r
}
