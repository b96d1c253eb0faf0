struct point { int x, y; };
struct frozen { const int x; };
constant int divided = 1 / 0; // error: not a compile-time constant // warning: division by zero

kernel void lists(int n) {
    constant int varying = n; // error: not a compile-time constant
    int outside[2] = {[2] = 1}; // error: outside 'int[2]'
    struct point unknown = {.z = 1}; // error: no member named 'z' in 'struct point'
    struct point indexed = {[0] = 1}; // error: array designator
    int scalar = {.x = 1}; // error: no parts to designate
    int array[2] = 1; // error: list in braces
    struct point p = 1; // error: cannot convert 'int' to 'struct point'
    p.x = 1;
}

kernel void writes(const global int *in) {
    const int fixed = 1;
    int a[2], b[2];
    struct frozen f = {1}, g = {2};
    fixed = 2; // error: cannot assign to 'fixed' with a const-qualified type
    *in = 1; // error: const-qualified
    a = b; // error: cannot assign to 'a' of type 'int[2]'
    f = g; // error: const-qualified
    1 = 2; // error: not assignable
    (&f).x; // error: did you mean '->'?
}
