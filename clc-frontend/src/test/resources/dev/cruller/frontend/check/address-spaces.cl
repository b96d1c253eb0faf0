int unqualified = 1; // error: must be in the constant address space
global int shared = 1; // error: must be in the constant address space
local int everywhere; // error: must be in the constant address space
constant int unset; // error: must be initialized
constant int table[2] = {1, 2};
global local int *both(void); // error: two address spaces
global int result(void); // error: a return value cannot have an address space
void byValue(global int x); // error: a parameter cannot be in the global address space
struct holder { global int x; }; // error: a member cannot have an address space

void helper(void) {
    local int scratch[4]; // error: only a kernel function
    constant int limit = 3; // error: only a kernel function
    static int counter; // error: must be in the constant address space
    static constant int fine = 1;
}

kernel void variables(void) {
    local int fine;
    constant int alsoFine = 2;
    local int set = 1; // error: cannot have an initializer
    global int inside; // error: a function cannot have a variable in the global
    {
        local int nested; // error: outermost block
    }
}
