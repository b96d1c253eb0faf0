// Structs, unions, enums and arrays. KernelFile describes the format.

//! test layout
//! out int 48 16 32 7 64 8 12
typedef struct { char c; float3 v; short s; } Padded;
typedef struct __attribute__((packed)) { char c; int i; short s; } Packed;
typedef struct { char c; int i __attribute__((aligned(32))); } Aligned;
typedef union { char c[5]; int i; } Either;
kernel void test(global int *out) {
    Padded p;
    out[0] = sizeof p;
    out[1] = (char *)&p.v - (char *)&p;
    out[2] = (char *)&p.s - (char *)&p;
    out[3] = sizeof(Packed);
    out[4] = sizeof(Aligned);
    out[5] = sizeof(Either);
    out[6] = sizeof(short[2][3]);
}

//! test initialisers
//! in int 2
//! out int 0 7 0 9 5 4 3 2 12
typedef struct { int a; int b[3]; struct { int c; } inner; } Nested;
kernel void test(global const int *in, global int *out) {
    Nested n = {.b = {[1] = 7}, .inner.c = 9};
    int sparse[] = {1, [3] = 4, 5};
    int grid[2][2] = {1, 2, 3};
    out[0] = n.a;
    out[1] = n.b[in[0] - 1];
    out[2] = n.b[in[0]];
    out[3] = n.inner.c;
    out[4] = sizeof sparse / sizeof *sparse;
    out[5] = sparse[in[0] + 1];
    out[6] = grid[in[0] - 1][0] + grid[1][1];
    out[7] = ((Nested){in[0]}).a;
    out[8] = ((int[]){10, 11, 12})[in[0]];
}

//! test by-value
//! global 2
//! value int 1 2 3 4
//! out int 1 2 3 4 2 12 3 4 1 2 3 4 2 2 13 4
typedef struct { int head; int tail[3]; } Record;
Record changed(Record r, int at) {
    r.head++;
    r.tail[at] += 10;
    return r;
}
kernel void test(Record given, global Record *out) {
    int i = get_global_id(0);
    out[2 * i + 1] = changed(given, i);
    out[2 * i] = given;
}

//! test unions-and-enums
//! in float 2
//! out int 0x40000000 0 5 6 -1 3
enum Level { LOW, MIDDLE = 5, HIGH, BELOW = MIDDLE - HIGH };
kernel void test(global const float *in, global int *out) {
    union { float f; int i; } pun;
    pun.f = *in;
    out[0] = pun.i;
    out[1] = LOW;
    out[2] = MIDDLE;
    enum Level level = HIGH;
    out[3] = level;
    out[4] = BELOW;
    typedef int Level;
    {
        Level Level = 3;
        out[5] = Level;
    }
}

//! test constant-tables
//! global 3
//! out int 109 122 136
typedef struct { short weight; char name[4]; } Entry;
constant Entry table[] = {{10, "abc"}, {20, "def"}, {30, "hij"}};
constant int last = 2;
kernel void test(global int *out) {
    constant Entry *entry = table + get_global_id(0);
    out[get_global_id(0)] = entry->weight + entry->name[last];
}
