/* Intel's unified shared memory, and the calls that came with SPIR-V and OpenCL 3.1. */
#include "host.h"

#define LOOK_UP(name) name##_fn name = (name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name)

static cl_kernel built(const char *source) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL3.1", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", &error);
    OK(error);
    OK(clReleaseProgram(program));
    return kernel;
}

static void run(cl_kernel kernel) {
    size_t size = ITEMS;
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL));
}

static void allocations(void) {
    open_queue();
    LOOK_UP(clHostMemAllocINTEL);
    LOOK_UP(clDeviceMemAllocINTEL);
    LOOK_UP(clSharedMemAllocINTEL);
    LOOK_UP(clMemFreeINTEL);
    LOOK_UP(clMemBlockingFreeINTEL);
    LOOK_UP(clGetMemAllocInfoINTEL);
    LOOK_UP(clSetKernelArgMemPointerINTEL);
    LOOK_UP(clEnqueueMemFillINTEL);
    LOOK_UP(clEnqueueMemcpyINTEL);
    LOOK_UP(clEnqueueMigrateMemINTEL);
    LOOK_UP(clEnqueueMemAdviseINTEL);
    size_t bytes = ITEMS * sizeof(int), size;
    cl_mem_properties_intel placed[] = {CL_MEM_ALLOC_FLAGS_INTEL, CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL, 0};
    int *host = clHostMemAllocINTEL(context, NULL, bytes, 0, &error);
    int *own = clDeviceMemAllocINTEL(context, device, NULL, bytes, 64, &error);
    int **shared = clSharedMemAllocINTEL(context, NULL, placed, sizeof(int *), 0, &error);
    OK(error);

    clHostMemAllocINTEL(context, placed, bytes, 0, &error);
    EXPECT(CL_INVALID_PROPERTY, error);
    clHostMemAllocINTEL(context, NULL, 0, 0, &error);
    EXPECT(CL_INVALID_BUFFER_SIZE, error);
    clHostMemAllocINTEL(context, NULL, bytes, 3, &error);
    EXPECT(CL_INVALID_VALUE, error);
    clDeviceMemAllocINTEL(context, NULL, NULL, bytes, 0, &error);
    EXPECT(CL_INVALID_DEVICE, error);
    EXPECT(CL_INVALID_VALUE, clMemFreeINTEL(context, host + 1));
    EXPECT(CL_MEM_COPY_OVERLAP, clEnqueueMemcpyINTEL(queue, CL_TRUE, host + 1, host, 8, 0, NULL, NULL));
    EXPECT(CL_INVALID_VALUE, clEnqueueMemcpyINTEL(queue, CL_TRUE, host + 1, own, bytes, 0, NULL, NULL));

    cl_uint type;
    void *base;
    OK(clGetMemAllocInfoINTEL(context, own + 3, CL_MEM_ALLOC_TYPE_INTEL, sizeof type, &type, NULL));
    EXPECT(CL_MEM_TYPE_DEVICE_INTEL, type);
    OK(clGetMemAllocInfoINTEL(context, own + 3, CL_MEM_ALLOC_BASE_PTR_INTEL, sizeof base, &base, NULL));
    EXPECT((long)own, base);
    OK(clGetMemAllocInfoINTEL(context, host, CL_MEM_ALLOC_SIZE_INTEL, sizeof size, &size, NULL));
    EXPECT(bytes, size);
    OK(clGetMemAllocInfoINTEL(context, &type, CL_MEM_ALLOC_TYPE_INTEL, sizeof type, &type, NULL));
    EXPECT(CL_MEM_TYPE_UNKNOWN_INTEL, type);

    cl_kernel kernel = built("kernel void k(global ulong *link, global int *unused, local int *none) {"
                             "    ((global int *)*link)[get_global_id(0)] += get_global_id(0); }");
    cl_bool yes = CL_TRUE;
    int five = 5;
    cl_event filled;
    *shared = own;
    OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, sizeof yes, &yes));
    OK(clSetKernelArgMemPointerINTEL(kernel, 0, shared));
    OK(clSetKernelArgMemPointerINTEL(kernel, 1, &five));
    OK(clSetKernelArg(kernel, 2, 0, NULL));
    OK(clEnqueueMemFillINTEL(queue, own, &five, sizeof five, bytes, 0, NULL, &filled));
    OK(clGetEventInfo(filled, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    EXPECT(CL_COMMAND_MEMFILL_INTEL, type);
    OK(clEnqueueMigrateMemINTEL(queue, shared, sizeof *shared, 0, 0, NULL, NULL));
    OK(clEnqueueMemAdviseINTEL(queue, shared, sizeof *shared, 0, 0, NULL, NULL));
    run(kernel);
    OK(clEnqueueMemcpyINTEL(queue, CL_FALSE, host, own, bytes, 0, NULL, NULL));
    OK(clMemBlockingFreeINTEL(context, own));
    EXPECT(5 + ITEMS - 1, host[ITEMS - 1]);
    OK(clMemFreeINTEL(context, host));
    OK(clMemFreeINTEL(context, shared));
    OK(clReleaseEvent(filled));
    OK(clReleaseKernel(kernel));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
}

static void host_writes_device_memory(void) {
    open_queue();
    LOOK_UP(clDeviceMemAllocINTEL);
    LOOK_UP(clSetKernelArgMemPointerINTEL);
    int *own = clDeviceMemAllocINTEL(context, device, NULL, ITEMS * sizeof(int), 0, &error);
    cl_kernel kernel = built("kernel void k(global int *out) { out[get_global_id(0)] = 1; }");
    own[2] = 1;
    OK(clSetKernelArgMemPointerINTEL(kernel, 0, own));
    run(kernel);
    OK(clFinish(queue));
}

/* Prints the version, the first instruction set and the first capability. The headers may be older than the queries. */
static void versions(void) {
    find_device();
    char version[64];
    const char *sets[16] = {"none"};
    cl_uint capabilities[128] = {0};
    OK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL));
    clGetDeviceInfo(device, 0x12B9, sizeof sets, sets, NULL);
    clGetDeviceInfo(device, 0x12BB, sizeof capabilities, capabilities, NULL);
    printf("%.10s %s %u\n", version, sets[0], capabilities[0]);
}

int main(int argc, char **argv) {
    SCENARIO(allocations)
    SCENARIO(host_writes_device_memory)
    SCENARIO(versions)
    return 2;
}
