// The sub-group functions of the core language and the Khronos extensions. A sub-group has at most 64 members, so a set
// of them fits in a ulong.

@list core int,_ uint,_ long,_ ulong,_ float,_ double,_ half,_
@list narrow char,cl_khr_subgroup_extended_types uchar,cl_khr_subgroup_extended_types
@list narrow short,cl_khr_subgroup_extended_types ushort,cl_khr_subgroup_extended_types

@requires cl_khr_subgroups
uint get_max_sub_group_size(void) = RANGE_INFO MAX_SUB_GROUP_SIZE;

@requires cl_khr_subgroups
uint get_sub_group_id(void) {
    return __local_index() / get_max_sub_group_size();
}

@requires cl_khr_subgroups
uint get_sub_group_local_id(void) {
    return __local_index() % get_max_sub_group_size();
}

@requires cl_khr_subgroups
uint get_sub_group_size(void) {
    return min(get_max_sub_group_size(), __work_group_size() - __start_of_sub_group());
}

@requires cl_khr_subgroups
uint get_num_sub_groups(void) {
    return (__work_group_size() - 1) / get_max_sub_group_size() + 1;
}

@since 200
@requires cl_khr_subgroups
uint get_enqueued_num_sub_groups(void) {
    uint size = get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
    return (size - 1) / get_max_sub_group_size() + 1;
}

@requires cl_khr_subgroups
void sub_group_barrier(cl_mem_fence_flags flags) = BARRIER SUB_GROUP;

@since 200
@requires cl_khr_subgroups
void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
    __require_one_scope_in_sub_group(scope, 0);
    __wait_sub_group(flags);
}

@for NAME,OP in all,min any,max
@requires cl_khr_subgroups
int sub_group_$NAME(int predicate) {
    return __sub_group_reduce_$OP((int) (predicate != 0));
}

@for T,EXTENSION in core narrow
@requires cl_khr_subgroups $EXTENSION
$T sub_group_broadcast($T value, uint member) {
    return __broadcast_sub_group(value, member);
}

@for T in numbers
@elementwise vectors
@fixed member
@requires cl_khr_subgroup_extended_types
$T sub_group_broadcast($T value, uint member) {
    return __broadcast_sub_group(value, member);
}

@for KIND in reduce scan_inclusive scan_exclusive
@for OP in add min max
@for T,EXTENSION in core narrow
@requires cl_khr_subgroups $EXTENSION
$T sub_group_${KIND}_$OP($T value) {
    return __sub_group_${KIND}_$OP(value);
}

// The rest need not be reached by every member.

@for T in numbers
@requires cl_khr_subgroup_shuffle
$T sub_group_shuffle($T value, uint member) {
    return __exchange_active(value, member);
}

@for NAME,OP,EXTENSION in xor,^,shuffle up,-,shuffle_relative down,+,shuffle_relative
@for T in numbers
@requires cl_khr_subgroup_$EXTENSION
$T sub_group_shuffle_$NAME($T value, uint change) {
    return __exchange_active(value, get_sub_group_local_id() $OP change);
}

uint __first_active(void) {
    return ctz(__wait_active(0));
}

// The active members for which a predicate holds.
ulong __ballot(bool predicate) {
    local int *slots = __slots_int() + __start_of_sub_group();
    slots[get_sub_group_local_id()] = predicate;
    ulong members = 0;
    for (ulong rest = __wait_active(0); rest != 0; rest &= rest - 1) {
        ulong member = ctz(rest);
        members |= (ulong) slots[member] << member;
    }
    __wait_active(0);
    return members;
}

@requires cl_khr_subgroup_non_uniform_vote
int sub_group_elect(void) {
    return get_sub_group_local_id() == __first_active();
}

@requires cl_khr_subgroup_non_uniform_vote
int sub_group_non_uniform_all(int predicate) {
    return __ballot(predicate == 0) == 0;
}

@requires cl_khr_subgroup_non_uniform_vote
int sub_group_non_uniform_any(int predicate) {
    return __ballot(predicate != 0) != 0;
}

@for T in numbers
@requires cl_khr_subgroup_non_uniform_vote
int sub_group_non_uniform_all_equal($T value) {
    return __ballot(value != sub_group_broadcast_first(value)) == 0;
}

@for T in numbers
@elementwise
@fixed member
@requires cl_khr_subgroup_ballot
$T sub_group_non_uniform_broadcast($T value, uint member) {
    return __broadcast_active(value, member);
}

@for T in numbers
@requires cl_khr_subgroup_ballot
$T sub_group_broadcast_first($T value) {
    return __exchange_active(value, __first_active());
}

@requires cl_khr_subgroup_ballot
uint4 sub_group_ballot(int predicate) {
    return (uint4) (as_uint2(__ballot(predicate != 0)), 0, 0);
}

// The members of a ballot that a sub-group can have.
ulong __members(uint4 ballot) {
    return as_ulong(ballot.xy) & (ULONG_MAX >> (64 - get_max_sub_group_size()));
}

@requires cl_khr_subgroup_ballot
int sub_group_ballot_bit_extract(uint4 ballot, uint member) {
    return __ir_missing_lane_if((int) (as_ulong(ballot.xy) >> member) & 1, member >= get_sub_group_size());
}

@requires cl_khr_subgroup_ballot
int sub_group_inverse_ballot(uint4 ballot) {
    __require_one_ballot_in_active(__members(ballot), __wait_active(0));
    return sub_group_ballot_bit_extract(ballot, get_sub_group_local_id());
}

@requires cl_khr_subgroup_ballot
uint sub_group_ballot_bit_count(uint4 ballot) {
    return popcount(__members(ballot));
}

@for KIND,MASK in inclusive,le exclusive,lt
@requires cl_khr_subgroup_ballot
uint sub_group_ballot_${KIND}_scan(uint4 ballot) {
    return popcount(__members(ballot & get_sub_group_${MASK}_mask()));
}

@requires cl_khr_subgroup_ballot
uint sub_group_ballot_find_lsb(uint4 ballot) {
    return __ir_missing_lane_if((uint) ctz(__members(ballot)), __members(ballot) == 0);
}

@requires cl_khr_subgroup_ballot
uint sub_group_ballot_find_msb(uint4 ballot) {
    return __ir_missing_lane_if((uint) (63 - clz(__members(ballot))), __members(ballot) == 0);
}

@for NAME,MASK in eq,own lt,"own - 1" le,"2 * own - 1" ge,-own gt,"-2 * own"
@requires cl_khr_subgroup_ballot
uint4 get_sub_group_${NAME}_mask(void) {
    ulong own = 1UL << get_sub_group_local_id();
    ulong possible = __members((uint4) UINT_MAX);
    return (uint4) (as_uint2(($MASK) & possible), 0, 0);
}
