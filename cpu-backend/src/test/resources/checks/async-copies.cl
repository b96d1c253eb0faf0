// test: read_before_wait
// global: 32
// local: 16
// arg: int[32] range
// arg: int[32]
// finds: RACES c r | async copy
kernel void read_before_wait(const global int *in, global int *out) {
    local int tile[16];
    tile[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_copy(tile, in + 16 * get_group_id(0), 16, 0); // @c
    if (FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
    else wait_group_events(1, &done);
    out[get_global_id(0)] = tile[get_local_id(0)]; // @r
    if (FAULTY) wait_group_events(1, &done);
}

// test: copy_without_barrier
// global: 16
// arg: int[16]
// finds: RACES w c | by an async copy
kernel void copy_without_barrier(global int *out) {
    local int tile[16];
    tile[get_local_id(0)] = 7; // @w
    if (!FAULTY) barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_copy(out, tile, 16, 0); // @c
    wait_group_events(1, &done);
}

// test: wrong_event
// global: 8
// arg: int[16] range
// arg: int[8]
// finds: RACES c r | has not been waited for
kernel void wrong_event(const global int *in, global int *out) {
    local int a[8], b[8];
    event_t events[2];
    events[0] = async_work_group_copy(a, in, 8, 0); // @c
    events[1] = async_work_group_strided_copy(b, in, 8, 2, 0);
    wait_group_events(1, &events[FAULTY]);
    int first = a[get_local_id(0)]; // @r
    wait_group_events(2, events);
    out[get_local_id(0)] = first + b[7 - get_local_id(0)];
}

// test: never_waited_for
// global: 8
// arg: int[16] range
// finds: DIVERGENCE c | never waited for
kernel void never_waited_for(const global int *in) {
    local int a[8], b[8];
    event_t first = async_work_group_copy(a, in, 8, 0);
    async_work_group_copy(b, in, 8, FAULTY ? (event_t) 0 : first); // @c
    wait_group_events(1, &first);
}

// test: other_arguments
// global: 8
// arg: int[16] range
// finds: DIVERGENCE c c | other arguments
kernel void other_arguments(const global int *in) {
    local int a[8];
    event_t done = async_work_group_copy(a, in + (FAULTY ? get_local_id(0) : get_group_id(0)), 8, 0); // @c
    wait_group_events(1, &done);
}

// test: not_reached
// global: 8
// arg: int[16] range
// finds: DIVERGENCE c | that work-item (1, 0, 0) does not reach
kernel void not_reached(const global int *in) {
    local int a[8];
    event_t done = 0;
    if ((FAULTY ? get_local_id(0) : get_group_id(0)) == 0) done = async_work_group_copy(a, in, 8, 0); // @c
    wait_group_events(1, &done);
}

// test: partly_filled
// global: 8
// arg: float3[8]
// finds: UNSET c c | writes an unset value to out[7].x
kernel void partly_filled(global float3 *out) {
    local float3 tile[8];
    if (get_local_id(0) < 8 - FAULTY) tile[get_local_id(0)] = 1.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t done = async_work_group_copy(out, tile, 8, 0); // @c
    wait_group_events(1, &done);
}

// test: unset_event
// global: 4
// arg: int[4]
// finds: UNSET c d | gives an async copy an unset event
kernel void unset_event(const global int *in) {
    local int tile[4];
    event_t event; // @d
    if (!FAULTY) event = 0;
    event = async_work_group_copy(tile, in, 4, event); // @c
    wait_group_events(1, &event);
}
