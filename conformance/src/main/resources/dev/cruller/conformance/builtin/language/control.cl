// Statements and calls, with work-items that take different paths. KernelFile describes the format.

//! test loops
//! global 8
//! in int 1 2 3 6 7 9 25 27
//! out int 0 1 7 8 16 19 23 111
kernel void test(global const int *start, global int *steps) {
    int count = 0;
    for (int n = start[get_global_id(0)]; n != 1; count++) {
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
    steps[get_global_id(0)] = count;
}

//! test break-and-continue
//! global 6
//! out int 1 1 2 2 5 -1
kernel void test(global int *out) {
    int id = get_global_id(0), sum = 0, i = 0;
    if (id == 5) {
        out[id] = -1;
        return;
    }
    while (true) {
        if (i >= id) break;
        if (i++ % 2 == 0) continue;
        sum += i - 1;
    }
    do sum++; while (false);
    out[id] = sum;
}

//! test switch
//! global 6
//! out int 11 10 100 1100 1100 7
kernel void test(global int *out) {
    int result = 0;
    switch (get_global_id(0)) {
    case 0: result += 1;
    case 1: result += 10; break;
    default: result += 1000;
    case 2: result += 100; break;
    case 2 + 3: result = 7;
    }
    out[get_global_id(0)] = result;
}

//! test goto
//! global 4
//! out int 23 34 45 -1
kernel void test(global int *out) {
    int wanted = (get_global_id(0) + 2) * (get_global_id(0) + 3), a = 2, b;
again:
    for (b = a + 1; b < 6; b++) {
        if (a * b == wanted) goto found;
    }
    if (++a < 6) goto again;
    out[get_global_id(0)] = -1;
    return;
found:
    out[get_global_id(0)] = 10 * a + b;
}

//! test short-circuits
//! global 4
//! out int 210 110 211 111
int note(int *log, int mark, int result) {
    *log += mark;
    return result;
}
kernel void test(global int *out) {
    int id = get_global_id(0), log = 0;
    (id & 2) && note(&log, 1, 0);
    (id > 9) || note(&log, 10, 0);
    id & 1 ? note(&log, 100, 0) : note(&log, 200, 0);
    out[id] = log + 0 * sizeof(note(&log, 1000, 0));
}

//! test calls
//! global 2
//! out int 9 16
static int square(int x);
kernel void inner(global int *out, int base) { out[get_global_id(0)] = square(base + get_global_id(0)); }
kernel void test(global int *out) { inner(out, 3); }
static int square(int x) { return x * x; }
