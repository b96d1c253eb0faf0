// Asynchronous copies and fences. KernelFile describes the format.

//! test copy
//! global 8
//! local 4
//! inout int 1 2 3 4 5 6 7 8 9 10 11 12 -> 2 4 6 8 5 6 14 16 18 20 11 12
kernel void test(global int *data) {
    local int shared[6];
    global int *part = data + 6 * get_group_id(0);
    prefetch(part, 6);
    event_t done = async_work_group_copy(shared, part, 2, 0);
    done = async_work_group_copy(shared + 2, part + 2, 4, done);
    wait_group_events(1, &done);
    shared[get_local_id(0)] *= 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    done = async_work_group_copy(part, shared, 6, 0);
    wait_group_events(1, &done);
}

//! test strided
//! global 2
//! local 2
//! in float 1 2 3 4 5 6 7 8 9 10
//! inout float 0*8 -> 1 2 0 0 0 0 9 10
kernel void test(global const float2 *in, global float2 *out) {
    local float2 shared[2];
    event_t done = async_work_group_strided_copy(shared, in, 2, 4, 0);
    wait_group_events(1, &done);
    done = async_work_group_strided_copy(out, shared, 2, 3, 0);
    wait_group_events(1, &done);
}

//! test fences
//! inout int 1 0 -> 2 2
kernel void test(global int *data) {
    data[0]++;
    write_mem_fence(CLK_GLOBAL_MEM_FENCE);
    read_mem_fence(CLK_LOCAL_MEM_FENCE);
    mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
    data[1] = data[0];
}
