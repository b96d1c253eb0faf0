// The kernels of PipeChecks.

kernel void produce(write_only pipe int packets) {
    int value = 10;
    write_pipe(packets, &value);
    reserve_id_t id = reserve_write_pipe(packets, 2);
    if (is_valid_reserve_id(id)) {
        value = 20;
        write_pipe(packets, id, 1, &value);
        value = 21;
        write_pipe(packets, id, 0, &value);
        commit_write_pipe(packets, id);
    }
    value = 30;
    write_pipe(packets, &value);
}

kernel void test(read_only pipe int packets, global int *out) {
    out[0] = get_pipe_num_packets(packets);
    out[1] = get_pipe_max_packets(packets);
    read_pipe(packets, out + 2);
    reserve_id_t id = work_group_reserve_read_pipe(packets, 2);
    if (is_valid_reserve_id(id)) {
        read_pipe(packets, id, 0, out + 3);
        read_pipe(packets, id, 1, out + 4);
        work_group_commit_read_pipe(packets, id);
    }
    read_pipe(packets, out + 5);
    int none;
    out[6] = read_pipe(packets, &none) < 0;
}
