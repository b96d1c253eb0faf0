int one(int x);
float one(int x); // error: conflicting types for 'one'
int two(void) { return 2; }
int two(void) { return 2; } // error: redefinition of 'two'
int variadic(int x, ...); // error: no variadic functions
void callback(int (*f)(int)); // error: no function pointers
int twice(int x, int x); // error: redefinition of 'x'
void nothing(void) { return 1; } // error: cannot return a value
int something(void) { return; } // error: must return a value
__attribute__((overloadable)) int pick(int x, float y);
__attribute__((overloadable)) int pick(float x, int y);

kernel void calls(global int *out, uint u) {
    one(); // error: too few arguments to 'one': expected 1, got 0
    one(1, 2); // error: too many arguments
    missing(1); // error: call to undeclared function 'missing'
    u(1); // error: cannot call 'uint'
    *out = (long) two; // error: no function pointers
    pick(1, 1); // error: ambiguous call 'pick(int, int)'
    *out = max(u, 1); // error: ambiguous call 'max(uint, int)'
    *out = sqrt(2); // error: ambiguous call
    *out = dot(out, out); // error: no matching function for the call 'dot(global int *, global int *)'
    *out = work_group_all(1); // error: needs a later -cl-std
    *out = pick(1, 1.0f) + max(u, 1u) + pow(2.0f, 2) + atomic_add((global uint *) out, 1) + atom_min(out, 1L);
}
