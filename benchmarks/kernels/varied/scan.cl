// A tree in local memory, up and down, with two barriers for each level: prefix sums.
// global: 1048576
// local: 128
// args: uint[2097152]<1000 uint[2097152]=0 local[1024]
__kernel void run(__global const uint *in, __global uint *out, __local uint *tree) {
    int id = get_local_id(0), n = 2 * get_local_size(0), step = 1;
    size_t base = get_group_id(0) * n;
    tree[2 * id] = in[base + 2 * id];
    tree[2 * id + 1] = in[base + 2 * id + 1];
    for (int active = n / 2; active > 0; active /= 2, step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active) tree[step * (2 * id + 2) - 1] += tree[step * (2 * id + 1) - 1];
    }
    if (id == 0) tree[n - 1] = 0;
    for (int active = 1; active < n; active *= 2) {
        step /= 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active) {
            int left = step * (2 * id + 1) - 1, right = step * (2 * id + 2) - 1;
            uint carried = tree[left];
            tree[left] = tree[right];
            tree[right] += carried;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[base + 2 * id] = tree[2 * id];
    out[base + 2 * id + 1] = tree[2 * id + 1];
}
