// options: -cl-std=CL2.0
typedef int (^unary)(int);
typedef int number;
int (^known)(void) = ^{ return 1; };
constant unary fixed = ^(int number) { return number ^ 1; };
int (^unknown)(void); // error: must be initialized
extern int (^elsewhere)(void) = ^{ return 1; }; // error: cannot be 'extern'
unary several[2]; // error: an array of 'int (^)(int)'
unary *pointer; // error: a pointer to 'int (^)(int)'
struct holder { unary member; }; // error: a block cannot stand here
unary give(void); // error: cannot return 'int (^)(int)'
void take(unary block); // error: a parameter cannot have the type 'int (^)(int)'
int ^plain; // error: needs a function type
clk_event_t pending; // error: must be private
kernel void with_event(clk_event_t event) {} // error: cannot have the type 'clk_event_t'
kernel void with_range(ndrange_t range) {} // error: cannot have the type 'ndrange_t'

void again(void) { ^{ again(); }(); } // error: recursive call
void later(void) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ later(); }); }
