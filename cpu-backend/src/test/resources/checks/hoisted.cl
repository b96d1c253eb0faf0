// What optimisers read early or wide. Through Clang at -O2, the correct twins must stay silent too.

// test: guarded_read
// global: 8
// arg: int[8]
// checks: -UNSET
// finds: RACES write read | data race
kernel void guarded_read(global int *out) {
    local int flag;
    int id = get_local_id(0);
    if (id == 0) {
        flag = out[0]; // @write
    }
    out[id] = id == 0 || FAULTY ? flag : 7; // @read
}

// test: guarded_read_in_a_loop
// global: 8
// arg: int[8]
// arg: int[4] 1 2 3 4
// arg: int 4
// checks: -UNSET
// finds: RACES write read | data race
kernel void guarded_read_in_a_loop(global int *out, global const int *in, int count) {
    local int scale[2];
    int id = get_local_id(0);
    if (id == 3) {
        scale[1] = in[0]; // @write
    }
    int sum = 0;
    for (int i = 0; i < count; i++) {
        if (in[i] == id || FAULTY) {
            sum += in[i] == 3 || FAULTY ? 2 * scale[1] : 1; // @read
        }
    }
    out[id] = sum;
}

// test: guarded_condition
// global: 8
// arg: int[8] 1
// checks: -UNSET
// finds: RACES write read | data race
kernel void guarded_condition(global int *out) {
    local int limit;
    int id = get_local_id(0);
    if (id == 2) {
        limit = out[2]; // @write
    }
    if ((id == 2 || FAULTY) && limit > 0) { // @read
        out[id] = 5;
    }
}

// test: own_component
// global: 2
// arg: int4[1]
// not-optimised: the stores become one of the whole vector
// finds: RACES first second | data race
kernel void own_component(global int4 *out) {
    if (get_local_id(0) == 0) {
        out->x = 1; // @first
    } else if (FAULTY) {
        out->x = 2; // @second
    } else {
        out->y = out->z;
    }
}
