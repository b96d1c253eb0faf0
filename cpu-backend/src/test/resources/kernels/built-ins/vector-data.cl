// Loads and stores need only the alignment of an element, and a vector of three touches three.
// options: -cl-std=CL3.0

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECK(condition) if (!(condition)) failed[get_global_linear_id()] = __LINE__

constant short counting[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

// test: test
// global: 16
// local: 16
// arg: int[16]
// expect failed: 0
kernel void test(global int *failed) {
    local int shared[3 * 16 + 1];
    int id = get_global_id(0);
    CHECK(all(vload3(id % 3, counting + 1) == (short3) (1, 2, 3) + (short) (id % 3 * 3)));
    vstore3((int3) (0, 1, 2) + 3 * id, id, shared + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(shared[id + 1] == id && vload16(id % 3, shared + 1).sf == id % 3 * 16 + 15);

    ushort bits[8] __attribute__((aligned(16))) = {0};
    half *halves = (half *) bits;
    float3 inexact = (float3) (1.0001f, -1.0001f, 1e6f + id);
    vstore_half3_rtp(inexact, 1, halves);
    CHECK(bits[3] == 0x3c01 && bits[4] == 0xbc00 && bits[5] == 0x7c00 && bits[6] == 0);
    vstorea_half3_rtn(inexact, 1, halves);
    CHECK(bits[4] == 0x3c00 && bits[5] == 0xbc01 && bits[6] == 0x7bff);
    CHECK(all(vloada_half3(1, halves) == (float3) (1, -0x1.004p0f, 65504)));
    // Through a float, this would round twice and land on one.
    vstore_half(1 + 0x1p-11 + 0x1p-40 * (id + 1), id % 8, halves);
    CHECK(vload_half(id % 8, halves) == 0x1.004p0f);
}
