// Three work-items share copies of five elements. A vector of three is copied as one of four.

// test: gather
// global: 3
// arg: int[10] range
// arg: int[15] -1
// expect to: 0 -1 -1 2 -1 -1 4 -1 -1 6 -1 -1 8 -1 -1
kernel void gather(global const int *from, global int *to) {
    local int staged[5];
    event_t event = async_work_group_strided_copy(staged, from, 5, 2, 0);
    wait_group_events(1, &event);
    event = async_work_group_strided_copy(to, staged, 5, 3, 0);
    wait_group_events(1, &event);
}

// test: triples
// global: 3
// arg: short[20] range
// arg: short[20]
// expect to: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
kernel void triples(global const short3 *from, global short3 *to) {
    local short3 staged[5];
    prefetch(from, 1000);
    event_t event = async_work_group_copy(staged, from, 2, 0);
    event = async_work_group_copy(staged + 2, from + 2, 3, event);
    wait_group_events(1, &event);
    event = async_work_group_copy(to, staged, 5, 0);
    wait_group_events(1, &event);
}
