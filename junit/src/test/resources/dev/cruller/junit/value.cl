#ifndef VALUE
#define VALUE -9
#endif

// The work-items race.
kernel void value(global int *v) { v[0] = VALUE + get_global_id(0); }
