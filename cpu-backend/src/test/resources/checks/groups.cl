// options: -cl-std=CL3.0

#define ID ((int) get_global_id(0))
#define LANE get_sub_group_local_id()

// test: broadcasts
// global: 20
// arg: int[20]
// finds: GROUPS a | but the whole sub-group must give the same
// finds: GROUPS b | but the whole work-group must give the same
// finds: GROUPS c | gives the id
kernel void broadcasts(global int *out) {
    int sum = 0;
    for (int i = 0; i < 2; i++) {
        sum += sub_group_broadcast(ID, FAULTY ? LANE ^ 1 : i + get_sub_group_id()); // @a
        sum += work_group_broadcast(ID, FAULTY ? get_sub_group_id() : i); // @b
        if (LANE / 2 == i) sum += sub_group_non_uniform_broadcast(ID, FAULTY ? LANE : 2 * i); // @c
    }
    out[ID] = sum;
}

// A reduction discards what its upper lanes take from beyond the sub-group.
// test: missing_lanes
// global: 12
// arg: int[12]
// finds: GROUPS w s | a work-item that does not exist
kernel void missing_lanes(global int *out) {
    int sum = ID;
    for (uint step = get_sub_group_size() / (2 - FAULTY); step > 0; step /= 2) {
        sum += sub_group_shuffle_down(sum, step); // @s
    }
    if (LANE == 0) out[ID] = sum; // @w
}

// test: inactive_lanes
// global: 8
// arg: int[8]
// finds: GROUPS x i | does not exist or take part
kernel void inactive_lanes(global int *out) {
    if (LANE % 2 == 0) {
        int other = sub_group_shuffle_xor(ID, FAULTY ? 1 : 2); // @i
        out[ID] = other; // @x
    }
}

// test: empty_ballot
// global: 8
// arg: int[8]
// finds: GROUPS w f | does not exist or take part
kernel void empty_ballot(global int *out) {
    uint4 ballot = sub_group_ballot(out[ID]);
    uint first = sub_group_ballot_find_lsb(ballot); // @f
    out[ID] = FAULTY || ballot.x != 0 ? first : -1; // @w
}

// test: barrier_flags
// global: 16
// local: 8
// finds: GROUPS b | gives the fence flags
kernel void barrier_flags(void) {
    barrier((FAULTY ? get_local_id(0) : get_group_id(0)) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE); // @b
}

// test: barrier_scopes
// global: 16
// local: 8
// finds: GROUPS w | gives the scope
// finds: GROUPS s | gives the scope
kernel void barrier_scopes(void) {
    memory_scope scope = (FAULTY ? LANE : get_group_id(0)) ? memory_scope_device : memory_scope_work_group;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, scope); // @w
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE, scope); // @s
}

// test: scope_of_a_work_group
// global: 16
// local: 8
// arg: int[2]
// finds: GROUPS a a | with memory_scope_work_group, which does not hold work-item
kernel void scope_of_a_work_group(global atomic_int *counts) {
    global atomic_int *count = counts + (FAULTY ? 0 : get_group_id(0));
    atomic_fetch_sub_explicit(count, 1, memory_order_relaxed, memory_scope_work_group); // @a
}

// test: computed_scope
// global: 16
// arg: int 4
// finds: GROUPS a a | of another sub-group
kernel void computed_scope(int subGroup) {
    local atomic_int count;
    if (ID == 0) atomic_init(&count, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    memory_scope scope = FAULTY ? subGroup : memory_scope_work_group;
    atomic_fetch_add_explicit(&count, 1, memory_order_relaxed, scope); // @a
}

// test: scope_of_a_fence
// global: 2
// local: 1
// arg: int[1]
// arg: int[3]
// finds: RACES w r | of another work-group
kernel void scope_of_a_fence(global atomic_int *arrived, global int *data) {
    data[ID] = 1; // @w
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release,
                           FAULTY ? memory_scope_work_group : memory_scope_device);
    if (atomic_fetch_add_explicit(arrived, 1, memory_order_acquire, memory_scope_device) == 1) {
        data[2] = data[1 - ID]; // @r
    }
}

// test: events_of_no_copy
// global: 4
// arg: int[4]
// finds: GROUPS a | waits for an event that no async copy made
kernel void events_of_no_copy(global int *in) {
    local int tile[4];
    event_t event = 0;
    if (FAULTY) wait_group_events(1, &event); // @a
    event = async_work_group_copy(tile, in, 4, event);
    wait_group_events(1, &event);
}

// test: stride_of_zero
// global: 4
// arg: int[4]
// finds: GROUPS c | a stride of 0
kernel void stride_of_zero(global int *in) {
    local int tile[4];
    event_t event = async_work_group_strided_copy(tile, in, 4, !FAULTY, 0); // @c
    wait_group_events(1, &event);
}

// test: clang_scope
// global: 16
// local: 8
// arg: short[1]
// finds: GROUPS a a | with memory_scope_work_group, which does not hold work-item
kernel void clang_scope(global short *count) {
    __scoped_atomic_fetch_add(count, 1, 0, FAULTY ? __MEMORY_SCOPE_WRKGRP : __MEMORY_SCOPE_DEVICE); // @a
}
