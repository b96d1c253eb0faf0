/* What the test hosts share. A host runs the scenario that its argument names, and prints nothing if all is well. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(expected, actual) expect(expected, (long)(actual), #actual, __LINE__)
#define OK(call) EXPECT(CL_SUCCESS, call)
#define SCENARIO(name) \
    if (strcmp(argv[1], #name) == 0) { \
        name(); \
        return 0; \
    }

static inline void expect(long expected, long actual, const char *text, int line) {
    if (expected != actual) {
        fprintf(stderr, "line %d: %s is %ld, not %ld\n", line, text, actual, expected);
        _exit(1);
    }
}

enum { ITEMS = 64 };

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int error;

static inline void find_device(void) {
    OK(clGetPlatformIDs(1, &platform, NULL));
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
}

static inline void open_queue(void) {
    if (context == NULL) {
        find_device();
        context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
        OK(error);
    }
    queue = clCreateCommandQueueWithProperties(context, device, NULL, &error);
    OK(error);
}

static inline cl_mem new_buffer(void) {
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, ITEMS * sizeof(cl_int), NULL, &error);
    OK(error);
    return buffer;
}

/* Enqueues the kernel `k` of a source, whose one argument is the buffer. */
static inline void launch(const char *source, cl_mem buffer, size_t items) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "k", &error);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    OK(clReleaseKernel(kernel));
    OK(clReleaseProgram(program));
}

static inline void squares(void) {
    open_queue();
    cl_mem buffer = new_buffer();
    cl_int values[ITEMS];
    launch("kernel void k(global int *v) { int i = get_global_id(0); v[i] = i * i; }", buffer, ITEMS);
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    for (int i = 0; i < ITEMS; i++) {
        EXPECT(i * i, values[i]);
    }
    OK(clReleaseMemObject(buffer));
}
