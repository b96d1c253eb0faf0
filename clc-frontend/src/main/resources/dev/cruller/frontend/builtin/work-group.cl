// The work-group collective functions.

@list types int uint long ulong floats

@for NAME,OP in all,min any,max
@since 200
@requires __opencl_c_work_group_collective_functions
int work_group_$NAME(int predicate) {
    return __work_group_reduce_$OP((int) (predicate != 0));
}

@for T in types
@since 200
@requires __opencl_c_work_group_collective_functions
$T work_group_broadcast($T value, size_t x) {
    return __broadcast_work_group(value, (uint) min(x, (size_t) UINT_MAX));
}

@for T in types
@since 200
@requires __opencl_c_work_group_collective_functions
$T work_group_broadcast($T value, size_t x, size_t y) {
    return work_group_broadcast(value, x < get_local_size(0) ? y * get_local_size(0) + x : UINT_MAX);
}

@for T in types
@since 200
@requires __opencl_c_work_group_collective_functions
$T work_group_broadcast($T value, size_t x, size_t y, size_t z) {
    return work_group_broadcast(value, x, y < get_local_size(1) ? z * get_local_size(1) + y : UINT_MAX);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in add min max
@for T in types
@since 200
@requires __opencl_c_work_group_collective_functions
$T work_group_${KIND}_$OP($T value) {
    return __work_group_${KIND}_$OP(value);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in mul
@for T in types
@since 200
@requires cl_khr_work_group_uniform_arithmetic
$T work_group_${KIND}_$OP($T value) {
    return __work_group_${KIND}_$OP(value);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in and or xor
@for T in int uint long ulong
@since 200
@requires cl_khr_work_group_uniform_arithmetic
$T work_group_${KIND}_$OP($T value) {
    return __work_group_${KIND}_$OP(value);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in logical_and logical_or logical_xor
@for T in int
@since 200
@requires cl_khr_work_group_uniform_arithmetic
$T work_group_${KIND}_$OP($T value) {
    return __work_group_${KIND}_$OP(value);
}
