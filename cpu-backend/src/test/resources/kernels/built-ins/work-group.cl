// Collectives, back to back, in groups of 5 by 3.
// options: -cl-std=CL3.0

#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

// test: test
// global: 10 3
// local: 5 3
// arg: int[30]
// expect failed: 0
kernel void test(global int *failed) {
    int id = get_local_linear_id();
    CHECK(work_group_reduce_add(id) == 105);
    CHECK(work_group_scan_inclusive_add(id) == id * (id + 1) / 2);
    CHECK(work_group_scan_exclusive_add(0.5 * id) == id * (id - 1) / 4.0);
    CHECK(work_group_scan_exclusive_min(20UL - id) == (id == 0 ? ULONG_MAX : 21 - id));
    CHECK(work_group_scan_exclusive_max((float) id) == (id == 0 ? -INFINITY : id - 1));
    CHECK(work_group_reduce_max((uint) id - 1) == UINT_MAX);
    CHECK(work_group_broadcast(id, 3, 2) == 13);
    CHECK(work_group_broadcast(get_global_id(0), 4, 0) == 5 * get_group_id(0) + 4);
    CHECK(work_group_any(id == 14));
    CHECK(!work_group_all(id - 7));
    CHECK(work_group_all(id + 2));
    CHECK(get_global_size(3) == 1 && get_local_id(id + 2) == 0 && get_local_size(id % 2) == (id % 2 ? 3 : 5));
}
