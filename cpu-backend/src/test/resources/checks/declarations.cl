// options: -cl-std=CL3.0

#define ID ((int) get_global_id(0))

typedef struct { float position[3]; float mass; } Body;
typedef struct { int count; int history[4]; } Log;
typedef struct { int count; int items[1]; } List;

// test: past_a_row
// global: 4 4
// arg: int[16]
// finds: INNER_BOUNDS r | [4], past the end of tile[
kernel void past_a_row(global int *out) {
    local int tile[5][4];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = x;
    if (y == 0) tile[4][x] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[4 * y + x] = tile[y][FAULTY ? x + 1 : 3 - x]; // @r
}

// The index is in bounds in the first launch's groups only.
// test: row_by_group_size
// global: 4
// arg: int[8]
// finds: nothing
// test: row_by_group_size
// global: 5
// arg: int[8]
// finds: INNER_BOUNDS w | uses rows[0][4], past the end of rows[0], which has 4 elements
kernel void row_by_group_size(global int (*rows)[FAULTY ? 4 : 8]) {
    rows[0][get_local_id(0)] = 1; // @w
}

// test: past_a_member
// global: 4
// arg: float[20]
// arg: int 3
// finds: INNER_BOUNDS a | uses bodies[2].position[3], past the end of bodies[2].position, which has 3 elements
// finds: INNER_BOUNDS b | uses own.position[3]
// finds: INNER_BOUNDS c | position[-1], before the start of
kernel void past_a_member(global Body *bodies, int n) {
    Body own = {0};
    if (ID == 2) bodies[ID].position[n - !FAULTY] = 1; // @a
    for (int i = 0; i < 3 + FAULTY; i++) own.position[i] = i; // @b
    if (ID == 0) bodies[0].mass = own.mass + bodies[4].position[n - 3 - FAULTY]; // @c
}

// test: past_a_last_member
// global: 1
// arg: int[20]
// arg: int 4
// finds: INNER_BOUNDS a | uses logs[0].history[4]
// finds: INNER_BOUNDS b | uses logs[1].history[4]
// finds: INNER_BOUNDS c | uses logs[2].history[4]
kernel void past_a_last_member(global Log *logs, int n) {
    global Log *second = logs + 1;
    logs[0].history[n - !FAULTY] = 1; // @a
    second->history[n - !FAULTY] = 1; // @b
    atomic_inc(&logs[2].history[n - !FAULTY]); // @c
}

// test: past_a_vector
// global: 1
// arg: int[8]
// arg: int 4
// not-found-in-spirv: the component is chosen in a value, not in memory
// finds: INNER_BOUNDS w | uses v[0][4]
kernel void past_a_vector(global int4 *v, int n) {
    v[0][n - !FAULTY] = 1; // @w
}

// test: idioms
// global: 1
// arg: int[20]
// arg: int[20]
// arg: int 9
// finds: nothing
kernel void idioms(global Log *header, global List *lists, int n) {
    int grid[3][4];
    for (int *p = &grid[0][0]; p != &grid[2][4]; p++) *p = 0;
    ((int *) grid)[n] = 1;
    (&grid[0][0])[n] += *(grid[0] + n);
    vstore2(vload2(0, &grid[0][n]), 0, grid[1]);
    header->history[n] = grid[1][0];
    lists[1].items[n] = 1;
    (&lists->count)[n] = sizeof grid[0][n];
}

// test: bytes_as_words
// global: 2
// arg: uint[2]
// arg: int 1
// finds: DECLARED_ALIGNMENT r | reads bytes[4] as a type that must be aligned to 4 bytes, but the declaration of private variable 'bytes' promises only 1
// finds: DECLARED_ALIGNMENT v | aligned to 16 bytes
// finds: DECLARED_ALIGNMENT l | 'bytes' promises only 1
kernel void bytes_as_words(global uint *out, int n) {
    uchar bytes[16] __attribute__((aligned(FAULTY ? 1 : 4))) = {0};
    float floats[4] __attribute__((aligned(FAULTY ? 4 : 16))) = {1, 2, 3, 4};
    out[ID] = ((uint *) bytes)[n]; // @r
    out[ID] += dot(*(float4 *) floats, 1); // @v
    out[ID] += vload2(0, (uint *) bytes).x + vload4(0, floats).x + vload4(1, bytes).x; // @l
}

#if FAULTY
typedef char Scratch;
#else
typedef int4 Scratch;
#endif

// test: local_argument
// global: 4
// arg: local 32
// arg: local 32
// arg: char[32]
// finds: DECLARED_ALIGNMENT w | the declaration of argument 0 'raw' promises only 1
// finds: DECLARED_ALIGNMENT a | atomically uses raw[
kernel void local_argument(local Scratch *raw, local void *untyped, global char *buffer) {
    ((local int *) raw)[ID] = 0; // @w
    atomic_inc((local int *) raw + ID); // @a
    ((local int *) untyped)[ID] = 0;
    ((global int *) buffer)[ID] = 0;
}

// test: either_array
// global: 4
// arg: int 1
// finds: DECLARED_ALIGNMENT w | local variable 'shorts' promises only 2
kernel void either_array(int n) {
    local int ints[4];
    local short shorts[8];
    (n == FAULTY ? (local int *) shorts : ints)[ID] = 0; // @w
}

// test: aligned_halves
// global: 1
// arg: float[16]
// finds: ALIGNMENT r | aligned to 8 bytes
kernel void aligned_halves(global float4 *data) {
    data[2] = vloada_half4(0, (global half *) data + 4 - FAULTY); // @r
    data[3] = vload_half4(0, (global half *) data + 1);
}

// test: restrict_read_after_write
// global: 4
// arg: int[8]
// arg: int[8]
// alias: out in
// finds: ALIASING w r | which is also written through argument 1 'out', though 'in' is restrict
kernel void restrict_read_after_write(const global int *restrict in, global int *out) {
    out[ID + 4] = in[ID]; // @w
    out[ID + 4] += in[ID + 4 * FAULTY]; // @r
}

// test: constant_written_later
// global: 4
// arg: int[8]
// arg: int[8]
// alias: out in
// finds: ALIASING r w | which is also read through argument 0 'in', though 'in' is constant
kernel void constant_written_later(constant int *in, global int *out) {
    int value = in[ID]; // @r
    out[ID + 4 * !FAULTY] = value + 1; // @w
}

// test: harmless_sharing
// global: 4
// arg: int[4]
// arg: int[4]
// arg: int[4]
// arg: int[4]
// alias: b a
// alias: out in
// finds: nothing
kernel void harmless_sharing(global int *restrict a, constant int *b, global int *in, global int *out) {
    out[ID] = a[ID] + b[ID] + in[ID];
}

// test: names_a_member
// global: 2
// arg: float[20]
// finds: RACES w w | writes bodies[3].mass in a data race
kernel void names_a_member(global Body *bodies) {
    bodies[FAULTY ? 3 : ID].mass = ID; // @w
}
