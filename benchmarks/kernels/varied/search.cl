// Dependent gathers: a walk down an implicit tree.
// global: 524288
// args: uint[65536] uint[524288] uint[524288]=0 uint=65536
__kernel void run(__global const uint *tree, __global const uint *key, __global uint *leaf, uint nodes) {
    uint wanted = key[get_global_id(0)], node = 1;
    while (node < nodes) node = 2 * node + (tree[node] < wanted);
    leaf[get_global_id(0)] = node - nodes;
}
