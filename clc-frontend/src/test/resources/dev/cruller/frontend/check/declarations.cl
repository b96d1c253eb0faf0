struct bits { int x : 3; }; // error: no bit-fields
struct twice { int x; float x; }; // error: duplicate member 'x'
struct itself { struct itself inner; }; // error: incomplete type
struct point { int x, y; };
struct point { int x; }; // error: redefinition of 'struct point'
union point *wrong(void); // error: declared with 'struct'
enum { RED, RED }; // error: redefinition of 'RED'
typedef int number;
typedef int number;
typedef float number; // error: redefinition of 'number'
typedef unsigned int uint;
constant int first = 1;
constant int first = 2; // error: redefinition of 'first'
_Static_assert(sizeof(int) == 2, "narrow"); // error: static assertion failed: narrow

kernel void variables(int n) {
    int n; // error: redefinition of 'n'
    int variable[n]; // error: no variable length arrays
    int negative[-1]; // error: cannot be negative
    int huge[1L << 62]; // error: too large
    int open[]; // error: incomplete type
    void nothing; // error: incomplete type
    register int fast; // error: no 'register' storage class
    int odd __attribute__((aligned(3))); // error: power of two
    const int size = 4;
    int fixed[size * 2];
}
