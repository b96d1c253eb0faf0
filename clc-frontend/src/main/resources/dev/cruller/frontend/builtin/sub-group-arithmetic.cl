// Reductions and scans over those members of a sub-group that are active, and rotations.

// Combines the values of some of the active members, in order.
@for OP in add mul min max and or xor
@for T in numbers
$T __fold_$OP($T value, ulong members) {
    local $T *slots = __slots_$T() + __start_of_sub_group();
    slots[get_sub_group_local_id()] = value;
    ulong rest = __wait_active(0) & members;
    $T result = rest == 0 ? __identity_${OP}_$T() : slots[ctz(rest)];
    while ((rest &= rest - 1) != 0) {
        result = __combine_$OP(result, slots[ctz(rest)]);
    }
    __wait_active(0);
    return result;
}

@for OP in and or xor
int __fold_logical_$OP(int predicate, ulong members) {
    return __fold_$OP((int) (predicate != 0), members) & 1;
}

ulong __members_of_reduce(void) {
    return ULONG_MAX;
}

ulong __members_of_scan_exclusive(void) {
    return (1UL << get_sub_group_local_id()) - 1;
}

ulong __members_of_scan_inclusive(void) {
    return 2 * __members_of_scan_exclusive() + 1;
}

ulong __members_of_cluster(uint size) {
    return ULONG_MAX >> (64 - size) << (get_sub_group_local_id() & -size);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in add mul min max
@for T in numbers
@requires cl_khr_subgroup_non_uniform_arithmetic
$T sub_group_non_uniform_${KIND}_$OP($T value) {
    return __fold_$OP(value, __members_of_$KIND());
}

@for OP in add mul min max
@for T in numbers
@requires cl_khr_subgroup_clustered_reduce
$T sub_group_clustered_reduce_$OP($T value, uint size) {
    return __fold_$OP(value, __members_of_cluster(size));
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in and or xor
@for T in integers
@requires cl_khr_subgroup_non_uniform_arithmetic
$T sub_group_non_uniform_${KIND}_$OP($T value) {
    return __fold_$OP(value, __members_of_$KIND());
}

@for OP in and or xor
@for T in integers
@requires cl_khr_subgroup_clustered_reduce
$T sub_group_clustered_reduce_$OP($T value, uint size) {
    return __fold_$OP(value, __members_of_cluster(size));
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in logical_and logical_or logical_xor
@for T in int
@requires cl_khr_subgroup_non_uniform_arithmetic
$T sub_group_non_uniform_${KIND}_$OP($T value) {
    return __fold_$OP(value, __members_of_$KIND());
}

@for OP in logical_and logical_or logical_xor
@for T in int
@requires cl_khr_subgroup_clustered_reduce
$T sub_group_clustered_reduce_$OP($T value, uint size) {
    return __fold_$OP(value, __members_of_cluster(size));
}

@for T in numbers
@requires cl_khr_subgroup_rotate
$T sub_group_clustered_rotate($T value, int delta, uint size) {
    __require_one_delta_in_active(delta, __wait_active(0));
    uint own = get_sub_group_local_id();
    return __exchange_active(value, (own & -size) + ((own + delta) & (size - 1)));
}

@for T in numbers
@requires cl_khr_subgroup_rotate
$T sub_group_rotate($T value, int delta) {
    return sub_group_clustered_rotate(value, delta, get_max_sub_group_size());
}
