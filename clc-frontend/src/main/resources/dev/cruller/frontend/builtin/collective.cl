// What the work-group and sub-group functions share. Each work-item has a slot of each type in local memory, and may
// write it whenever it is not inside a collective.

#define MAX_WORK_GROUP_SIZE 1024

@list groups work_group sub_group

@for T in numbers
local $T *__slots_$T(void) {
    local $T slots[MAX_WORK_GROUP_SIZE];
    return slots;
}

// A group is a run of local indices. Waiting for it gives a bit for each member of the sub-group that is active.
// The library passes no fence flags, since a program may not rely on a collective to order its own memory.

@for GROUP,BARRIER in work_group,WORK_GROUP sub_group,SUB_GROUP active,ACTIVE
ulong __wait_$GROUP(cl_mem_fence_flags flags) = BARRIER $BARRIER;

uint __start_of_work_group(void) {
    return 0;
}

uint __start_of_sub_group(void) {
    return __local_index() - get_sub_group_local_id();
}

uint __size_of_work_group(void) {
    return __work_group_size();
}

uint __size_of_sub_group(void) {
    return get_sub_group_size();
}

// The value of another member. One that does not exist gives an undefined value, but no fault.
@for WHO,GROUP in work_group,work_group sub_group,sub_group active,sub_group
@for T in numbers
$T __exchange_$WHO($T value, uint member) {
    local $T *slots = __slots_$T();
    slots[__local_index()] = value;
    __wait_$WHO(0);
    $T result = slots[__start_of_$GROUP() + min(member, __size_of_$GROUP() - 1)];
    __wait_$WHO(0);
    return result;
}

@for T in numbers
$T __combine_add($T a, $T b) {
    return a + b;
}

@for OP in min max
@for T in integers
$T __combine_$OP($T a, $T b) {
    return $OP(a, b);
}

@for OP in min max
@for T in floats
$T __combine_$OP($T a, $T b) {
    return f$OP(a, b);
}

@for T in numbers
$T __identity_add_$T(void) {
    return 0;
}

@for T in integers
$T __identity_min_$T(void) {
    return $T.max;
}

@for T in integers
$T __identity_max_$T(void) {
    return $T.min;
}

@for OP,SIGN in min,+ max,-
@for T in floats
$T __identity_${OP}_$T(void) {
    return ${SIGN}INFINITY;
}

// The first member does the work, in order, so a sum of floats is the same on every run. It leaves each result in the
// slot of the member that wants it.

@for GROUP in groups
@for OP in add min max
@for T in numbers
$T __${GROUP}_reduce_$OP($T value) {
    local $T *slots = __slots_$T() + __local_index();
    *slots = value;
    __wait_$GROUP(0);
    if (__local_index() == __start_of_$GROUP()) {
        uint size = __size_of_$GROUP();
        for (uint i = 1; i < size; i++) {
            value = __combine_$OP(value, slots[i]);
        }
        for (uint i = 0; i < size; i++) {
            slots[i] = value;
        }
    }
    __wait_$GROUP(0);
    return *slots;
}

@for GROUP in groups
@for KIND,INCLUSIVE in inclusive,true exclusive,false
@for OP in add min max
@for T in numbers
$T __${GROUP}_scan_${KIND}_$OP($T value) {
    local $T *slots = __slots_$T() + __local_index();
    *slots = value;
    __wait_$GROUP(0);
    if (__local_index() == __start_of_$GROUP()) {
        slots[0] = $INCLUSIVE ? value : __identity_${OP}_$T();
        uint size = __size_of_$GROUP();
        for (uint i = 1; i < size; i++) {
            $T next = __combine_$OP(value, slots[i]);
            slots[i] = $INCLUSIVE ? next : value;
            value = next;
        }
    }
    __wait_$GROUP(0);
    return *slots;
}
