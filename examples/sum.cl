// Adds up an array. Each work-group sums its part in local memory, and then adds that to the total.
// The size of a work-group must be a power of two.
//
//   ./cruller run examples/sum.cl --global 4096 --local 256 values=range partial=local total=0

kernel void sum(global const int *values, local int *partial, global int *total)
{
    size_t me = get_local_id(0);
    partial[me] = values[get_global_id(0)];
    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < stride) {
            partial[me] += partial[me + stride];
        }
    }
    if (me == 0) {
        atomic_add(total, partial[0]);
    }
}
