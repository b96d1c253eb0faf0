// Device-side enqueue. The front ends open a command, give it its block, and close it. All memory is accessed here, where the
// checks see it.

#define RANGE_PARTS(r) r.workDimension, r.globalWorkOffset[0], r.globalWorkOffset[1], r.globalWorkOffset[2], r.globalWorkSize[0], r.globalWorkSize[1], r.globalWorkSize[2], r.localWorkSize[0], r.localWorkSize[1], r.localWorkSize[2]

ulong __open(queue_t queue, int flags, bool wantsEvent, bool hasSoundList) = ENQUEUE OPEN;

void __range(ulong draft, uint n, ulong o0, ulong o1, ulong o2, ulong g0, ulong g1, ulong g2, ulong l0, ulong l1, ulong l2) = ENQUEUE RANGE;

void __wait(ulong draft, clk_event_t event) = ENQUEUE WAIT;

void __marker(ulong draft) = ENQUEUE MARKER;

clk_event_t __event(ulong draft) = ENQUEUE EVENT;

int __close(ulong draft) = ENQUEUE CLOSE;

ulong __open_command(queue_t queue, int flags, uint count, const generic clk_event_t *list, generic clk_event_t *event) {
    ulong draft = __open(queue, flags, event != 0, (count == 0) == (list == 0));
    for (uint i = 0; list != 0 && i < count; i++) {
        __wait(draft, list[i]);
    }
    return draft;
}

ulong __open_kernel(queue_t queue, int flags, ndrange_t range, uint count, const generic clk_event_t *list, generic clk_event_t *event) {
    ulong draft = __open_command(queue, flags, count, list, event);
    __range(draft, RANGE_PARTS(range));
    return draft;
}

int __close_command(ulong draft, generic clk_event_t *event) {
    if (event != 0) {
        clk_event_t made = __event(draft);
        if (as_ulong(made) != 0) {
            *event = made;
        }
    }
    return __close(draft);
}

@requires __opencl_c_device_enqueue
int enqueue_marker(queue_t queue, uint count, const generic clk_event_t *list, generic clk_event_t *event) {
    ulong draft = __open_command(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, count, list, event);
    __marker(draft);
    return __close_command(draft, event);
}

@requires __opencl_c_device_enqueue
queue_t get_default_queue(void) = ENQUEUE DEFAULT_QUEUE;

// Events

@requires __opencl_c_device_enqueue
clk_event_t create_user_event(void) = ENQUEUE USER_EVENT;

@requires __opencl_c_device_enqueue
bool is_valid_event(clk_event_t event) = ENQUEUE IS_VALID;

@requires __opencl_c_device_enqueue
void retain_event(clk_event_t event) = ENQUEUE RETAIN;

@requires __opencl_c_device_enqueue
void release_event(clk_event_t event) = ENQUEUE RELEASE;

@requires __opencl_c_device_enqueue
void set_user_event_status(clk_event_t event, int status) = ENQUEUE SET_STATUS;

ulong __time(clk_event_t event, int which) = ENQUEUE TIME;

void __watch_times(clk_event_t event, global void *times) = ENQUEUE WATCH_TIMES;

// There is only one name to ask for.
@requires __opencl_c_device_enqueue
void capture_event_profiling_info(clk_event_t event, int name, global void *value) {
    ((global ulong *)value)[0] = __time(event, 0);
    ((global ulong *)value)[1] = __time(event, 1);
    __watch_times(event, value);
}

// Ranges

@requires __opencl_c_device_enqueue
ndrange_t ndrange_1D(size_t offset, size_t size, size_t group) { return (ndrange_t){1, {offset}, {size}, {group}}; }

@requires __opencl_c_device_enqueue
ndrange_t ndrange_1D(size_t size, size_t group) { return ndrange_1D(0, size, group); }

@requires __opencl_c_device_enqueue
ndrange_t ndrange_1D(size_t size) { return ndrange_1D(0, size, 0); }

@requires __opencl_c_device_enqueue
@for K in 2 3
ndrange_t ndrange_${K}D(const generic size_t *size) {
    ndrange_t range = {$K};
    for (int i = 0; i < $K; i++) {
        range.globalWorkSize[i] = size[i];
    }
    return range;
}

@requires __opencl_c_device_enqueue
@for K in 2 3
ndrange_t ndrange_${K}D(const generic size_t *size, const generic size_t *group) {
    ndrange_t range = ndrange_${K}D(size);
    for (int i = 0; i < $K; i++) {
        range.localWorkSize[i] = group[i];
    }
    return range;
}

@requires __opencl_c_device_enqueue
@for K in 2 3
ndrange_t ndrange_${K}D(const generic size_t *offset, const generic size_t *size, const generic size_t *group) {
    ndrange_t range = ndrange_${K}D(size, group);
    for (int i = 0; i < $K; i++) {
        range.globalWorkOffset[i] = offset[i];
    }
    return range;
}

// The queries about a block, which have the same answers for any.

uint __get_kernel_work_group_size(void) = ENQUEUE LARGEST_GROUP;

uint __get_kernel_preferred_work_group_size_multiple(void) = ENQUEUE GROUP_MULTIPLE;

uint __get_kernel_sub_group_size(void) = ENQUEUE SUB_GROUP_SIZE;

uint __group_size(uint n, ulong o0, ulong o1, ulong o2, ulong g0, ulong g1, ulong g2, ulong l0, ulong l1, ulong l2) = ENQUEUE GROUP_SIZE;

uint __get_kernel_max_sub_group_size_for_ndrange(ndrange_t range) { return __get_kernel_sub_group_size(); }

uint __get_kernel_sub_group_count_for_ndrange(ndrange_t range) {
    uint size = __get_kernel_sub_group_size();
    return (__group_size(RANGE_PARTS(range)) + size - 1) / size;
}

// SPIR-V has two more.

uint __get_kernel_max_num_sub_groups(void) {
    uint size = __get_kernel_sub_group_size();
    return (__get_kernel_work_group_size() + size - 1) / size;
}

uint __get_kernel_local_size_for_sub_group_count(uint count) {
    uint size = __get_kernel_sub_group_size();
    return count <= __get_kernel_work_group_size() / size ? count * size : 0;
}
