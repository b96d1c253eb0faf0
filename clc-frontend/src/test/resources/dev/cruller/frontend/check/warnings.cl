int silent(int x) { x++; } // warning: does not return a value
int endless(int x) { for (;;) { x++; } }
__attribute__((sparkling)) void decorated(void); // warning: unknown attribute 'sparkling'

kernel void suspicious(global int *i, global float *f, const global int *c, int n) {
    i = f; // warning: incompatible pointer types
    i = c; // warning: discards qualifiers
    n = i == f; // warning: distinct pointer types
    n = i == 1; // warning: between a pointer and an integer
    n = n / 0; // warning: division by zero
    n = 0 ? n / 0 : n;
    n = 1.5f; // warning: changes the value to 1
    n = 2.0f;
    n == 1; // warning: comparison is unused
    if (n = 1) {} // warning: assignment is used as a condition
    if ((n = 1)) {}
    int two[2] = {1, 2, 3}; // warning: excess elements
    char text[2] = "abc"; // warning: too long
    char exact[3] = "abc";
}

constant int wrapped = (1 << 31) - 1; // warning: overflow in a constant of type 'int'; the result is 2147483647
constant long once = LONG_MAX * 2 * LONG_MAX; // warning: the result is -2
constant uint modular = UINT_MAX + 1 + sizeof(INT_MAX + 1) + (1 ? 0 : INT_MAX + 1) + (ulong) LONG_MAX * 4;
_Static_assert(wrapped == INT_MAX && once == 2, "");
