// A clock that was merged or hoisted would never end these loops, and one kept for a whole group would run backward.

// test: moves_on
// global: 40
// arg: int[1]
// expect failed: 0
kernel void moves_on(global int *failed) {
    ulong first = clock_read_device(), last = first;
    for (int steps = 0; steps < 1 + get_global_id(0) % 3;) {
        ulong now = clock_read_device();
        if (now < last) *failed = 1;
        steps += now != last;
        last = now;
    }
    while (as_ulong(clock_read_hilo_sub_group()) == last) {}
    if (__builtin_readcyclecounter() <= last || last <= first) *failed = 2;
}

// test: each_work_item_has_its_own_reading
// global: 48
// local: 24
// arg: int[1]
// expect failed: 0
kernel void each_work_item_has_its_own_reading(global int *failed) {
    local ulong before[24];
    int id = get_local_id(0);
    ulong start = clock_read_work_group();
    while (clock_read_work_group() == start) {}
    ulong mine = clock_read_work_group();
    before[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (before[id] != mine || mine <= start || clock_read_work_group() < before[23 - id]) *failed = 1;
}
