void takesPrivate(int *p);
void takesNested(global int **p);
struct opaque;

kernel void spaces(global int *g, local int *l, constant int *c) {
    c[0] = 1; // error: in the constant address space
    (*c)++; // error: in the constant address space
    g = l; // error: changes the address space
    takesPrivate(g); // error: in argument 1 of 'takesPrivate' changes the address space
    takesNested(&l); // error: changes the address space
    g = (global int *) c; // error: changes the address space
    char *text = "text"; // error: changes the address space
    *g = g == l; // error: different address spaces
    *g = *(*g ? g : l); // error: different address spaces
    g = 0;
    l = NULL;
    c = (constant int *) NULL;
    *g = l == NULL;
}

kernel void arithmetic(global int *g, global float *f, global struct opaque *o) {
    g = g + g; // error: invalid operands to '+'
    *g = g - f; // error: invalid operands to '-'
    g += 1.0f; // error: invalid operands to '+'
    o++; // error: incomplete type 'struct opaque'
    *f = g; // error: cannot convert 'global int *' to 'float'
    g = (global int *) 1.0f; // error: cannot cast
    g[1.0f] = 0; // error: subscript must be an integer
    *g = **g; // error: cannot dereference 'int'
    g = &1; // error: cannot take the address
}
