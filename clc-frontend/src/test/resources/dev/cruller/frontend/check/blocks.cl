// options: -cl-std=CL2.0
typedef int (^unary)(int);
typedef int number;
int (^known)(void) = ^{ return 1; };
constant unary fixed = ^(int number) { return number ^ 1; };

kernel void use(global int *out) {
    int x = 1;
    const int length = 2;
    unary add = ^(int y) { int list[length] = {x, y}; return list[0] + list[1]; };
    __auto_type alias = add;
    out[0] = alias(^int() { return known(); }()) + ^unsigned long { return sizeof(x); }();
    add = fixed; // error: cannot assign to a block variable
    (x ? add : fixed)(1); // error: cannot be an operand of '?:'
    (x, add)(1); // error: must be a literal, or the name of a block variable
    &add; // error: cannot take the address
    *add; // error: cannot dereference
    sizeof(add); // error: has no size
    add(1, 2); // error: too many arguments to 'add'
    unary wrong = ^(float y) { return 1; }; // error: cannot convert 'int (^)(float)'
    static unary kept = ^(int y) { return x; }; // error: a static block cannot capture 'x'
    ^{ x = 2; }; // error: of which the block has a constant copy
    ^{ const int *p = &x; }; // error: cannot take the address of 'x', of which the block has a constant copy
    ^{ add(1); }; // error: cannot capture the block variable 'add'
    ^{ if (x) return 1; return 1.0f; }; // error: returns 'float' here, but 'int' before
    ^(int y, ...) {}; // error: no variadic functions
    for (;;) { ^{ break; }; } // error: 'break' is not in a loop
    outside: ^{ goto outside; }; // error: undeclared label 'outside'
}
