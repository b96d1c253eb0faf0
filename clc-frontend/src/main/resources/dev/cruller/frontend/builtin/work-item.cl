// Where a work-item is, and how it waits for others.

uint get_work_dim(void) = RANGE_INFO DIMENSIONS;

size_t get_global_id(uint dimension) = RANGE_INFO GLOBAL_ID;

size_t get_global_size(uint dimension) = RANGE_INFO GLOBAL_SIZE;

size_t get_global_offset(uint dimension) = RANGE_INFO GLOBAL_OFFSET;

size_t get_local_id(uint dimension) = RANGE_INFO LOCAL_ID;

size_t get_local_size(uint dimension) = RANGE_INFO LOCAL_SIZE;

size_t get_group_id(uint dimension) = RANGE_INFO GROUP_ID;

size_t get_num_groups(uint dimension) = RANGE_INFO GROUP_COUNT;

@since 200
size_t get_enqueued_local_size(uint dimension) = RANGE_INFO ENQUEUED_LOCAL_SIZE;

@since 200
size_t get_global_linear_id(void) {
    size_t x = get_global_id(0) - get_global_offset(0);
    size_t y = get_global_id(1) - get_global_offset(1);
    size_t z = get_global_id(2) - get_global_offset(2);
    return (z * get_global_size(1) + y) * get_global_size(0) + x;
}

@since 200
size_t get_local_linear_id(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

uint __local_index(void) {
    return get_local_linear_id();
}

uint __work_group_size(void) {
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

void barrier(cl_mem_fence_flags flags) = BARRIER WORK_GROUP;

@since 200
void work_group_barrier(cl_mem_fence_flags flags) = BARRIER WORK_GROUP;

@since 200
void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
    __require_one_scope_in_work_group(scope, 0);
    __wait_work_group(flags);
}

// Later versions confine these to the work-group, but programs for OpenCL 1.2 have no other fence for the device.
@for KIND,ORDER in _,SEQ_CST read_,ACQUIRE write_,RELEASE
void ${KIND}mem_fence(cl_mem_fence_flags flags) = FENCE $ORDER;
