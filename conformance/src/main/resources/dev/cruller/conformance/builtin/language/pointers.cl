// Pointers and address spaces. KernelFile describes the format.

//! test arithmetic
//! in int 10 20 30 40 50
//! out int 40 20 3 1 30 12 50
kernel void test(global const int *in, global int *out) {
    global const int *p = in + 3;
    out[0] = *p;
    out[1] = p[-2];
    out[2] = p - in;
    out[3] = p > in && p != 0;
    out[4] = *--p;
    out[5] = (global const char *)(p + 1) - (global const char *)in;
    out[6] = *(global const int *)((uintptr_t)p + 2 * sizeof(int));
}

//! test choice-of-buffer
//! global 4
//! inout int 1 2 3 4 -> 1 -2 3 -4
//! inout int 5 6 7 8 -> -5 6 -7 8
kernel void test(global int *odd, global int *even) {
    size_t i = get_global_id(0);
    global int *both[2] = {even, odd};
    global int **chosen = &both[i % 2];
    (*chosen)[i] *= -1;
}

//! test private-memory
//! global 4
//! out int 321 312 123 321
void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}
kernel void test(global int *out) {
    int digits[3] = {1, 2, 3};
    swap(digits, &digits[get_global_id(0) % 3]);
    out[get_global_id(0)] = digits[0] + 10 * digits[1] + 100 * digits[2];
}

//! test byte-stores
//! global 3
//! inout uchar 9*7 -> 9 0 9 1 9 2 9
kernel void test(global uchar *bytes) {
    bytes[2 * get_global_id(0) + 1] = get_global_id(0);
}

//! test generic
//! needs __opencl_c_generic_address_space
//! inout int 1 0 0 0 0 -> 2 4 6 1 0
void twice(int *p) { *p *= 2; }
kernel void test(global int *data) {
    local int shared;
    int own = 3;
    shared = 2;
    twice(data);
    twice(&shared);
    twice(&own);
    data[1] = shared;
    data[2] = own;
    int *any = data;
    data[3] = to_global(any) == data;
    any = &shared;
    data[4] = to_local(any) != &shared;
}

//! test program-scope-variables
//! needs __opencl_c_program_scope_global_variables
//! out int 6 0 11 12
global int counter = 5;
global int zeroed[4];
global int *global alias = &counter;
int next(void) {
    static global int ticket = 10;
    return ++ticket;
}
kernel void test(global int *out) {
    ++*alias;
    out[0] = counter;
    out[1] = zeroed[counter - 3];
    out[2] = next();
    out[3] = next();
}
