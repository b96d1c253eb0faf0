typedef union { struct { double x, y; }; struct { double re, im; }; } complex;

complex square(complex z) {
    complex result;
    result.re = z.x * z.x - z.y * z.y;
    result.im = 2 * z.x * z.y;
    return result;
}

// test: by_value
// global: 2
// arg: double[4] 1 2 3 4
// expect z: -7 -24 -527 -336
kernel void by_value(global complex *z) { z[get_global_id(0)] = square(square(z[get_global_id(0)])); }

typedef union { ulong wide; float real; uint words[2]; short halves[4]; char bytes[8]; } pun;

// test: read_in_pieces
// global: 2
// arg: ulong[2] 0x80ff01023f800000 0x0001fffe40000000
// arg: int[8]
// expect out: 1 -32513 1 0x80ff0102 2 1 -1 0x0001fffe
kernel void read_in_pieces(global ulong *in, global int4 *out) {
    pun p = {in[get_global_id(0)]}, copy = p;
    out[get_global_id(0)] = (int4)(copy.real, copy.halves[3], copy.bytes[5], copy.words[1]);
}

// test: written_in_pieces
// global: 2
// arg: ulong[2] 0x1111111111111111 0x2222222222222222
// expect data: 0xff111111fffe1111 0xff222222fffe2222
kernel void written_in_pieces(global ulong *data) {
    pun p = {data[get_global_id(0)]};
    p.halves[1] = -2;
    p.bytes[7] = -1;
    data[get_global_id(0)] = p.wide;
}

typedef union { char text[5]; int number; } uneven;

// test: with_no_member_that_covers_it
// global: 2
// arg: int[4] 1 2 3 4
// arg: int[2]
// expect out: 3 7
kernel void with_no_member_that_covers_it(global uneven *in, global int *out) {
    uneven u = in[get_global_id(0)], copy = u;
    out[get_global_id(0)] = copy.number + copy.text[4];
}

typedef struct { uint words[80]; } block;

// test: long_array
// global: 3
// arg: uint[3] 0 79 40
// expect data: 5 7 0
kernel void long_array(global uint *data) {
    block b = {{5}};
    b.words[79] = 7;
    block copy = b;
    data[get_global_id(0)] = copy.words[data[get_global_id(0)]];
}
