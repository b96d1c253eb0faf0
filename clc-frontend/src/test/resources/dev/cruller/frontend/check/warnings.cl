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
