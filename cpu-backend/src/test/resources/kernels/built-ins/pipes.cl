// A buffer stands in for a pipe of three ints: the packet size, the capacity, the rest of the header, and the ring.
// options: -cl-std=CL3.0

// test: fill
// arg: int[35] 4 3 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
// arg: int[8]
// expect out: 0 0 1 0 -1 -1 3 3
// expect p: _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 5 6 7
// scalar-only: reserving retries an atomic
kernel void fill(write_only pipe int p, global int *out) {
    int five = 5, six = 6, seven = 7;
    out[0] = write_pipe(p, &five);
    out[1] = is_valid_reserve_id(reserve_write_pipe(p, 3));
    reserve_id_t pair = reserve_write_pipe(p, 2);
    out[2] = get_pipe_num_packets(p);
    out[3] = write_pipe(p, pair, 1, &seven) | write_pipe(p, pair, 0, &six);
    out[4] = write_pipe(p, pair, 2, &five);
    commit_write_pipe(p, pair);
    out[5] = write_pipe(p, &five);
    out[6] = get_pipe_num_packets(p);
    out[7] = get_pipe_max_packets(p);
}

// Five packets have been written and two read, so the three that are left wrap around.
// test: drain
// global: 3
// arg: int[35] 4 3 5 0 5 0 5 0 0 0 0 0 0 0 0 0 0 0 2 0 2 0 2 0 0 0 0 0 0 0 0 0 13 14 12
// arg: int[6]
// expect out: 12 13 14 -1 -1 -1
// scalar-only: reserving retries an atomic
kernel void drain(read_only pipe int p, global int *out) {
    int id = get_local_id(0), spare;
    local reserve_id_t all;
    all = work_group_reserve_read_pipe(p, 3);
    read_pipe(p, all, id, out + id);
    work_group_commit_read_pipe(p, all);
    out[3 + id] = read_pipe(p, &spare);
}
