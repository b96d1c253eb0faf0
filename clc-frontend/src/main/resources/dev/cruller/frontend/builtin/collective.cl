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

@for WHO,BARRIER in work_group,WORK_GROUP sub_group,SUB_GROUP active,ACTIVE
@for WHAT in id scope ballot delta length address column row
void __require_one_${WHAT}_in_$WHO(ulong value, ulong active) = UNIFORM $BARRIER $WHAT;

// The value of another member, which in a broadcast all must name alike. One that does not exist gives an undefined
// value, but no fault.
@for WHO,GROUP,MASKED in work_group,work_group,false sub_group,sub_group,false active,sub_group,true
@for NAME,ALIKE in exchange,false broadcast,true
@for T in numbers
$T __${NAME}_$WHO($T value, uint member) {
    local $T *slots = __slots_$T();
    slots[__local_index()] = value;
    ulong active = __wait_$WHO(0);
    if ($ALIKE) {
        __require_one_id_in_$WHO(member, active);
    }
    uint size = __size_of_$GROUP();
    $T result = slots[__start_of_$GROUP() + min(member, size - 1)];
    __wait_$WHO(0);
    return __ir_missing_lane_if(result, (member >= size) | ($MASKED & !(active >> member & 1)));
}

@for NAME,OP in add,+ mul,*
@for T in numbers
$T __combine_$NAME($T a, $T b) {
    return a $OP b;
}

// Only integers have these, but the definitions below are simpler if floats have them too.
@for NAME,OP in and,& or,| xor,^
@for T in numbers
$T __combine_$NAME($T a, $T b) {
    return as_$T(($T.unsigned) (as_$T.unsigned(a) $OP as_$T.unsigned(b)));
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

@for OP,VALUE in add,0 mul,1 and,-1 or,0 xor,0
@for T in numbers
$T __identity_${OP}_$T(void) {
    return $VALUE;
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
@for OP in add mul min max and or xor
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
@for OP in add mul min max and or xor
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

@for GROUP in groups
@for KIND in reduce scan_inclusive scan_exclusive
@for OP in and or xor
int __${GROUP}_${KIND}_logical_$OP(int predicate) {
    return __${GROUP}_${KIND}_$OP((int) (predicate != 0)) & 1;
}
