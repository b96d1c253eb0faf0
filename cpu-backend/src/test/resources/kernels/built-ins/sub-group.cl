// The work-group's size leaves its last sub-group short.
// options: -cl-std=CL3.0

#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

// test: test
// global: 74
// local: 37
// arg: int[74]
// expect failed: 0
kernel void test(global int *failed) {
    uint id = get_sub_group_local_id(), size = get_sub_group_size();
    CHECK(get_sub_group_id() * get_max_sub_group_size() + id == get_local_id(0));
    CHECK(work_group_reduce_add(id == 0) == get_num_sub_groups());
    CHECK(sub_group_reduce_add(1) == size);
    CHECK(sub_group_scan_exclusive_add((short) 2) == 2 * id);
    CHECK(sub_group_scan_inclusive_min(-1.0f * id) == -1.0f * id);
    CHECK(sub_group_broadcast((long2) (7, get_local_id(0)), 0).y == get_local_id(0) - id);
    CHECK(sub_group_any(id == size - 1));
    CHECK(!sub_group_all(id));
    CHECK(sub_group_shuffle(3 * id, size - 1 - id) == 3 * (size - 1 - id));
    uint below = sub_group_shuffle_up(id, 1), above = sub_group_shuffle_down(id, 1);
    CHECK((id == 0 || below == id - 1) && (id == size - 1 || above == id + 1));
    uint4 even = sub_group_ballot(id % 2 == 0);
    CHECK(sub_group_ballot_bit_count(even) == (size + 1) / 2 && sub_group_ballot_exclusive_scan(even) == (id + 1) / 2);
    CHECK(sub_group_ballot_find_msb(even) == ((size - 1) & ~1) && sub_group_inverse_ballot(even) == (id % 2 == 0));
    CHECK(sub_group_ballot_find_lsb(get_sub_group_ge_mask()) == id);
    if (id % 3 == 2) {
        CHECK(sub_group_broadcast_first(id) == 2);
        CHECK(sub_group_elect() == (id == 2));
        CHECK(sub_group_ballot_bit_count(sub_group_ballot(1)) == size / 3);
        CHECK(sub_group_non_uniform_all_equal(id % 3));
        CHECK(!sub_group_non_uniform_any(id == 0));
    }
}
