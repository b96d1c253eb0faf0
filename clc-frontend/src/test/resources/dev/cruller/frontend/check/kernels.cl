typedef size_t count;
struct flags { int a; bool b; };
struct link { global int *next; };

kernel int returns(void) { return 0; } // error: must return void
static kernel void hidden(void) {} // error: cannot be static
kernel void main(void) {} // error: cannot be called 'main'
kernel void unqualified(int *p) {} // error: point to the private address space
kernel void nested(global int *global *p) {} // error: pointer to a pointer
kernel void truth(bool b) {} // error: cannot have the type 'bool'
kernel void sized(size_t n) {} // error: size depends on the device
kernel void aliased(count n) {} // error: size depends on the device
kernel void waits(event_t e) {} // error: cannot have the type 'event_t'
kernel void holdsBool(struct flags f) {} // error: hold a member of the type 'bool'
kernel void holdsPointer(struct link l) {} // error: hold a member of the type 'global int *'
kernel void fine(global struct flags *f, global bool *b, global size_t *n, global void *v) {}

__attribute__((reqd_work_group_size(1, 1, 1))) void plain(void) {} // error: only a kernel
kernel __attribute__((reqd_work_group_size(1, 1))) void few(void) {} // error: too few arguments
kernel __attribute__((reqd_work_group_size(0, 1, 1))) void zero(void) {} // error: positive
kernel __attribute__((vec_type_hint(struct flags))) void hint(void) {} // error: scalar or vector type
