// options: -cl-std=CL2.0
int (^known)(void) = ^{ return 1; };

kernel void use(global int *out, queue_t queue, int x) {
    ndrange_t range = ndrange_1D(1);
    enqueue_kernel(queue, 0, range); // error: too few arguments
    enqueue_kernel(queue, 0, range, x); // error: needs a block, not 'int'
    enqueue_kernel(x, 0, range, ^{}); // error: 'int' to 'queue_t' in argument 1
    enqueue_kernel(queue, 0, 1, ^{}); // error: 'int' to 'ndrange_t' in argument 3
    enqueue_kernel(queue, 0, range, known); // error: must return void
    enqueue_kernel(queue, 0, range, ^(local int *p) {}, 4); // error: can only take 'local void *'
    enqueue_kernel(queue, 0, range, ^(local void *p) {}); // error: a size for each parameter
    enqueue_kernel(queue, 0, range, ^(local void *p) {}, 4.0f); // error: must be an integer
    get_kernel_work_group_size(use); // error: can only be called
    out[1] = queue == CLK_NULL_QUEUE || queue != get_default_queue();
    out[2] = queue < queue; // error: invalid operands
}
