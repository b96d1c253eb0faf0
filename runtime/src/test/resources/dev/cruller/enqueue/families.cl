// Each kernel runs with 4 work-items in one group, on 16 zeros. The comment before it gives the first of what it leaves there.

#define QUEUE get_default_queue()
#define AFTER CLK_ENQUEUE_FLAGS_WAIT_KERNEL
#define AT_ONCE CLK_ENQUEUE_FLAGS_NO_WAIT
#define ONLY_FIRST if (get_global_id(0) != 0) return

typedef struct { char tag; long wide; int list[3]; } record;

int (^const twice)(int) = ^(int x) { return 2 * x; };
global int counter;
constant int table[] = {11, 22, 33};

// leaves: 21 14 5 8 9
kernel void called(global int *out) {
    ONLY_FIRST;
    int factor = 7;
    record r = {1, 5, {6, 7, 8}};
    int (^scale)(int) = ^(int x) { return x * factor; };
    record (^same)(void) = ^{ return r; };
    factor = 100;
    r.wide = 100;
    out[0] = scale(3);
    out[1] = twice(7);
    out[2] = same().wide;
    out[3] = ^int(int i) { return ^{ return r.list[i]; }(); }(2);
    out[4] = ^int { return 9; }();
}

// leaves: 0 10 20 30 1 11 21 31
kernel void each_enqueues(global int *out) {
    size_t id = get_global_id(0);
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(2), ^{ out[id + 4 * get_global_id(0)] = 10 * id + get_global_id(0); });
}

// leaves: -3 200 1 5 8 6 22 3 40 7
kernel void captured_types(global int *out) {
    ONLY_FIRST;
    char small = out[0] - 3;
    uchar byte = out[0] + 200;
    bool truth = out[0] == 0;
    record r = {1, 5, {6, 7, 8}};
    float3 vector = (float3)(1, 2, 3) + out[0];
    constant int *entry = table + 1;
    short2 pair = (short2)(out[0], 3);
    double number = 40.5 + out[0];
    int *anywhere = out + 9;
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), ^{
        out[0] = small;
        out[1] = byte;
        out[2] = truth;
        out[3] = r.wide;
        out[4] = r.list[2];
        out[5] = vector.x + vector.y + vector.z;
        out[6] = *entry;
        out[7] = pair.y;
        out[8] = number;
        *anywhere = 7;
    });
}

// leaves: 36 92
kernel void local_sizes(global int *out) {
    ONLY_FIRST;
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(16, 8), ^(local void *first, local void *second) {
        local int *ids = first;
        local char *ones = second;
        ids[get_local_id(0)] = get_global_id(0);
        ones[get_local_id(0)] = 1 - get_group_id(0);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) {
            int sum = 0;
            for (int i = 0; i < 8; i++) {
                sum += ids[i] + ones[i];
            }
            out[get_group_id(0)] = sum;
        }
    }, 32u, 8u);
}

// leaves: 3 1 2 3 4 6 2 2 3 1
kernel void ranges(global int *out) {
    ONLY_FIRST;
    size_t offset[] = {1, 2, 3}, size[] = {4, 6, 2}, group[] = {2, 3, 1};
    enqueue_kernel(QUEUE, AFTER, ndrange_3D(offset, size, group), ^{
        if (get_global_linear_id() == 0) {
            out[0] = get_work_dim();
            for (int d = 0; d < 3; d++) {
                out[1 + d] = get_global_offset(d);
                out[4 + d] = get_global_size(d);
                out[7 + d] = get_local_size(d);
            }
        }
    });
}

void descend(global int *out, int level) {
    out[0] += level;
    if (level < 300) {
        enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), ^{ descend(out, level + 1); });
    }
}

// The last block waits for all of the chain. leaves: 45150 45150
kernel void chain(global int *out) {
    ONLY_FIRST;
    clk_event_t whole;
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), 0, NULL, &whole, ^{ descend(out, 1); });
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), 1, &whole, NULL, ^{ out[1] = out[0]; });
    release_event(whole);
}

// The order is the reverse of that of the calls. leaves: 123 1 0 1
kernel void events(global int *out) {
    ONLY_FIRST;
    clk_event_t first = create_user_event(), second = create_user_event(), both[2], marker;
    both[0] = first;
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), 1, &second, &both[1], ^{ out[0] = out[0] * 10 + 2; });
    enqueue_marker(QUEUE, 2, both, &marker);
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), 1, &marker, NULL, ^{ out[0] = out[0] * 10 + 3; });
    retain_event(second);
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), 1, &first, NULL, ^{
        out[0] = out[0] * 10 + 1;
        set_user_event_status(second, CL_COMPLETE);
        release_event(second);
    });
    set_user_event_status(first, CL_COMPLETE);
    out[1] = is_valid_event(marker);
    out[2] = is_valid_event(CLK_NULL_EVENT);
    out[3] = marker != CLK_NULL_EVENT;
    release_event(first);
    release_event(second);
    release_event(both[1]);
    release_event(marker);
}

// leaves: 1 1
kernel void times(global int *out) {
    ONLY_FIRST;
    global ulong *nanos = (global ulong *)(out + 8);
    clk_event_t timed;
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), 0, NULL, &timed, ^{ enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), ^{ counter = 1; }); });
    capture_event_profiling_info(timed, CLK_PROFILING_COMMAND_EXEC_TIME, nanos);
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), 1, &timed, NULL, ^{
        out[0] = nanos[0] > 0 && nanos[1] >= nanos[0];
        out[1] = counter;
    });
    release_event(timed);
}

// The device has groups of 1,024, prefers multiples of 16, and has sub-groups of 8. leaves: 1024 16 8 3
kernel void queries(global int *out) {
    ONLY_FIRST;
    void (^block)(void) = ^{ out[15] = 1; };
    out[0] = get_kernel_work_group_size(block);
    out[1] = get_kernel_preferred_work_group_size_multiple(block);
    out[2] = get_kernel_max_sub_group_size_for_ndrange(ndrange_1D(40, 20), block);
    out[3] = get_kernel_sub_group_count_for_ndrange(ndrange_1D(40, 20), block);
}

// What comes before the enqueue is ordered: the work-item's own writes, and its group's ahead of a barrier. leaves: 1 2 3 4 10
kernel void after_a_barrier(global int *out) {
    out[get_global_id(0)] = get_global_id(0) + 1;
    barrier(CLK_GLOBAL_MEM_FENCE);
    ONLY_FIRST;
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), ^{ out[4] = out[0] + out[1] + out[2] + out[3]; });
}

// leaves: 1 2 3 4 10
kernel void after_the_group(global int *out) {
    if (get_global_id(0) == 0) {
        enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(1), ^{ out[4] = out[0] + out[1] + out[2] + out[3]; });
    }
    out[get_global_id(0)] = get_global_id(0) + 1;
}

// The last of four unordered blocks to count itself adds up what all have written. leaves: 1 2 3 4 10 4 1
kernel void last_one_sums(global int *out) {
    int id = get_global_id(0);
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), ^{
        out[id] = id + 1;
        out[6] = 1;
        if (atomic_fetch_add((global atomic_int *)(out + 5), 1) == 3) {
            out[4] = out[0] + out[1] + out[2] + out[3];
        }
    });
}

// The last group to count itself, with a barrier and an atomic of OpenCL C 1.2, enqueues the sum. leaves: 1 2 3 4 10
kernel void last_group_enqueues(global int *out) {
    ONLY_FIRST;
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(4, 2), ^{
        out[get_global_id(0)] = get_global_id(0) + 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (get_local_id(0) == 0 && atomic_inc(out + 5) == 1) {
            enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), ^{ out[4] = out[0] + out[1] + out[2] + out[3]; });
        }
    });
}

// Neighbouring bytes of one word. leaves: 67305985
kernel void bytes_apart(global int *out) {
    int id = get_global_id(0);
    enqueue_kernel(QUEUE, AT_ONCE, ndrange_1D(1), ^{ ((global char *)out)[id] = id + 1; });
}

// A block may capture what is unset, if it does not use that. leaves: 3 7 5 9
kernel void partly_set(global int *out) {
    int id = get_global_id(0), scalar;
    int4 vector;
    record r;
    vector.y = id;
    if (id % 2) {
        scalar = 2;
        r.list[1] = 4;
    } else {
        r.wide = 3;
    }
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), ^{ out[id] = vector.y + (id % 2 ? scalar + r.list[1] : r.wide); });
}

// leaves: 6 6 5
kernel void local_variables(global int *out) {
    local int sum;
    local record r;
    if (get_local_id(0) == 0) {
        sum = 0;
        r.list[1] = 5;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&sum, (int)get_local_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    ONLY_FIRST;
    int (^earlier)(void) = ^{ return sum; };
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(1), ^{
        out[1] = sum;
        out[2] = r.list[1];
    });
    sum = 100;
    out[0] = earlier();
}
