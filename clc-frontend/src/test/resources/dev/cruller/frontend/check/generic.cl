// options: -cl-std=CL2.0
int counter = 1;
global int *global pointer = &counter;
local int everywhere; // error: global or constant address space
int copy = counter; // error: not a compile-time constant

kernel void unnamed(int *p) {} // error: point to the generic address space
kernel void shared(global int *global *p) {}

kernel void conversions(global int *g, local int *l, constant int *c) {
    static int calls;
    int *p = g;
    p = l;
    p = c; // error: changes the address space
    g = p; // error: changes the address space
    g = (global int *) p;
    c = (constant int *) p; // error: changes the address space
    *g = p == l;
    g = to_global(p);
    l = to_global(p); // error: changes the address space
    g = to_global(1); // error: needs a generic pointer
}

kernel void atomics(global atomic_int *a) {
    *a = 1; // error: cannot assign
    *a += 1; // error: cannot assign
}

kernel void pipes(read_only pipe int in, write_only pipe int out) {
    int packet;
    float other;
    read_pipe(in, &packet);
    write_pipe(out, &packet);
    read_pipe(in, &other); // error: needs a pointer to 'int'
    write_pipe(in, &packet); // error: no matching function
}

kernel void twoWay(read_write pipe int p) {} // error: 'read_write' does not apply
