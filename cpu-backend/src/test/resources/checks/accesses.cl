// test: vector_at_element
// global: 8
// arg: float[40]
// arg: float4[8]
// arg: int 1
// finds: ALIGNMENT r | ] as a type that must be aligned to 16 bytes
kernel void vector_at_element(const global float *in, global float4 *out, int skip) {
    int id = get_global_id(0);
    out[id] = FAULTY ? ((const global float4 *) (in + skip))[id] : vload4(id, in + skip); // @r
}

typedef struct __attribute__((packed)) { char tag; int value; } Packed;

// test: member_of_packed
// global: 4
// arg: uchar[20]
// finds: ALIGNMENT w | ].value as a type
kernel void member_of_packed(global Packed *records) {
    global Packed *mine = records + get_global_id(0);
    if (FAULTY) *(global int *) ((global char *) mine + 1) = 3; // @w
    else mine->value = 3;
}

// test: in_private_bytes
// arg: int[1]
// arg: int 2
// finds: ALIGNMENT r | reads bytes[2]
kernel void in_private_bytes(global int *out, int at) {
    char bytes[16] __attribute__((aligned(4))) = {1, 2, 3};
    *out = *(int *) (bytes + at * (FAULTY ? 1 : 2)); // @r
}

// test: read_only_buffer
// global: 4
// arg: int[4]
// arg: int[4]
// read-only: in
// finds: ACCESS w | ], which is read-only
// finds: ACCESS a | atomically writes
kernel void read_only_buffer(global int *in, global int *out) {
    int id = get_global_id(0);
    (FAULTY ? in : out)[id] = in[id] + 1; // @w
    atomic_inc((FAULTY && id == 2 ? in : out) + id); // @a
}

// test: write_only_buffer
// global: 4
// arg: int[4]
// write-only: out
// finds: ACCESS r | which is write-only
kernel void write_only_buffer(global int *out) {
    out[get_global_id(0)] = 1 + (FAULTY ? out[get_global_id(0)] : 0); // @r
}

// test: constant_memory
// arg: int[1]
// arg: int[1]
// finds: ACCESS w | which is constant
kernel void constant_memory(constant int *table, global int *out) {
    *(global int *) (FAULTY ? (size_t) table : (size_t) out) = 1; // @w
}
