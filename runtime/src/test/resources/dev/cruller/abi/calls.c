/* Calls that pass handles, function pointers and file descriptors. */
#include "host.h"

#include <semaphore.h>
#include <sys/mman.h>

#define EXTENSION(result, name, ...) \
    result (*name)(__VA_ARGS__) = clGetExtensionFunctionAddressForPlatform(platform, #name); \
    EXPECT(1, name != NULL)

static void bad_handles(void) {
    open_queue();
    cl_mem stale = new_buffer();
    OK(clReleaseMemObject(stale));
    for (int i = 0; i < 1000; i++) {
        new_buffer();
    }
    cl_int value = 0;
    EXPECT(CL_INVALID_MEM_OBJECT, clReleaseMemObject(stale));
    EXPECT(CL_INVALID_MEM_OBJECT, clEnqueueReadBuffer(queue, stale, CL_TRUE, 0, 4, &value, 0, NULL, NULL));
    EXPECT(CL_INVALID_MEM_OBJECT, clEnqueueReadBuffer(queue, (cl_mem)8, CL_TRUE, 0, 4, &value, 0, NULL, NULL));
    EXPECT(CL_INVALID_MEM_OBJECT, clRetainMemObject((cl_mem)queue));
    EXPECT(CL_INVALID_COMMAND_QUEUE, clFinish((cl_command_queue)context));
}

static void extension_addresses(void) {
    find_device();
    EXPECT(1, clGetExtensionFunctionAddress("clGetKernelSubGroupInfoKHR") != NULL);
    EXPECT(1, clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR") != NULL);
    EXPECT(0, clGetExtensionFunctionAddressForPlatform(platform, "clNoSuchFunctionKHR"));
    open_queue();
    EXTENSION(cl_int, clReportUnfreedIntel, void);
    cl_int before = clReportUnfreedIntel();
    cl_mem buffer = new_buffer();
    EXPECT(before + 1, clReportUnfreedIntel());
    OK(clReleaseMemObject(buffer));
    EXPECT(before, clReportUnfreedIntel());
}

static sem_t called;
static void *called_with;

static void CL_CALLBACK on_event(cl_event event, cl_int status, void *data) {
    EXPECT(*(cl_int *)data, status);
    OK(clReleaseEvent(event));
    sem_post(&called);
}

static void CL_CALLBACK on_object(void *object, void *data) {
    EXPECT((long)&called, data);
    called_with = object;
    sem_post(&called);
}

static void expect_callback(void *object) {
    sem_wait(&called);
    EXPECT((long)object, called_with);
}

static void callbacks(void) {
    open_queue();
    sem_init(&called, 0, 0);
    for (cl_int status = CL_COMPLETE; status >= -7; status -= 7) {
        cl_event event = clCreateUserEvent(context, &error);
        OK(clSetEventCallback(event, CL_COMPLETE, on_event, &status));
        OK(clSetUserEventStatus(event, status));
        sem_wait(&called);
    }
    const char *broken = "kernel void k( {";
    cl_program program = clCreateProgramWithSource(context, 1, &broken, NULL, &error);
    EXPECT(CL_BUILD_PROGRAM_FAILURE, clBuildProgram(program, 0, NULL, NULL, (void *)on_object, &called));
    expect_callback(program);
    OK(clReleaseProgram(program));

    cl_mem buffer = new_buffer();
    OK(clSetMemObjectDestructorCallback(buffer, (void *)on_object, &called));
    OK(clReleaseMemObject(buffer));
    expect_callback(buffer);

    OK(clSetContextDestructorCallback(context, (void *)on_object, &called));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    expect_callback(context);
}

static void CL_CALLBACK on_error(const char *text, const void *details, size_t size, void *data) {
    printf("%s %s\n", (char *)data, text);
}

static void refusal(void) {
    find_device();
    context = clCreateContext(NULL, 1, &device, on_error, "heard", &error);
    open_queue();
    cl_int value;
    clEnqueueReadBuffer(queue, new_buffer(), CL_TRUE, 0, sizeof value, &value, 1, NULL, NULL);
}

static void kernel_printf(void) {
    open_queue();
    launch("kernel void k(global int *v) { printf(\"answer %d\\n\", 6 * 7); }", new_buffer(), 1);
    OK(clFinish(queue));
}

static void on_printf(const char *text, size_t length, size_t complete, void *data) {
    printf("%s %.*s", (char *)data, (int)length, text);
}

static void printf_callback(void) {
    find_device();
    cl_context_properties properties[] = {CL_PRINTF_CALLBACK_ARM, (cl_context_properties)on_printf, 0};
    context = clCreateContext(properties, 1, &device, on_error, "captured", &error);
    OK(error);
    kernel_printf();
}

struct native_arguments {
    cl_int value;
    union {
        cl_mem handle;
        cl_int *values;
    } buffer;
};

static void CL_CALLBACK store(void *block) {
    struct native_arguments *arguments = block;
    arguments->buffer.values[3] = arguments->value;
}

static void native_kernel(void) {
    open_queue();
    cl_mem buffer = new_buffer();
    cl_event gate = clCreateUserEvent(context, &error);
    struct native_arguments arguments = {42, {buffer}};
    const void *place = &arguments.buffer;
    OK(clEnqueueNativeKernel(queue, store, &arguments, sizeof arguments, 1, &buffer, &place, 1, &gate, NULL));
    arguments.value = 0;
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    cl_int value;
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 3 * sizeof value, sizeof value, &value, 0, NULL, NULL));
    EXPECT(42, value);
}

static void CL_CALLBACK free_svm(cl_command_queue from, cl_uint count, void **pointers, void *data) {
    EXPECT((long)queue, from);
    EXPECT(1, count);
    clSVMFree(context, pointers[0]);
    *(void **)data = pointers[0];
}

static void svm_free_callback(void) {
    open_queue();
    void *memory = clSVMAlloc(context, CL_MEM_READ_WRITE, 100, 0), *freed = NULL;
    OK(clEnqueueSVMFree(queue, 1, &memory, free_svm, &freed, 0, NULL, NULL));
    OK(clFinish(queue));
    EXPECT(1, memory != NULL && freed == memory);
}

static void file_descriptors(void) {
    open_queue();
    struct import { int fd, size; } info = {-1, ITEMS * sizeof(cl_int)};
    EXTENSION(cl_int, clGetMemObjectFdIntel, cl_context, cl_mem, int *);
    EXTENSION(cl_mem, clCreateBufferFromFdINTEL, cl_context, struct import *, cl_int *);
    EXPECT(0, clCreateBufferFromFdINTEL(context, &info, &error));
    EXPECT(CL_INVALID_VALUE, error);

    cl_mem exported = new_buffer();
    cl_int value = 5;
    OK(clEnqueueWriteBuffer(queue, exported, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    OK(clGetMemObjectFdIntel(context, exported, &info.fd));
    cl_int *view = mmap(NULL, info.size, PROT_READ | PROT_WRITE, MAP_SHARED, info.fd, 0);
    EXPECT(5, view[0]);
    cl_mem imported = clCreateBufferFromFdINTEL(context, &info, &error);
    OK(error);
    view[1] = 6;
    OK(clEnqueueReadBuffer(queue, imported, CL_TRUE, sizeof value, sizeof value, &value, 0, NULL, NULL));
    EXPECT(6, value);

    info.size *= 1000;
    EXPECT(0, clCreateBufferFromFdINTEL(context, &info, &error));
    EXPECT(CL_INVALID_BUFFER_SIZE, error);
}

/* As today's Khronos loader does, and one for a later OpenCL. */
static void late_slots(void) {
    open_queue();
    const char *source = "__attribute__((reqd_work_group_size(8, 1, 1))) kernel void k() {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_int (**table)(cl_command_queue, cl_kernel, cl_uint, size_t *, size_t *, size_t *) = *(void **)queue;
    size_t global = 64, local = 0;
    OK(table[149](queue, clCreateKernel(program, "k", &error), 1, NULL, &global, &local));
    EXPECT(8, local);
    for (int slot = 150; slot < 256; slot++) {
        EXPECT(CL_INVALID_OPERATION, table[slot](queue, NULL, 0, NULL, NULL, NULL));
    }
}

static void latin1_source(void) {
    open_queue();
    const char *source = "/* Gr\xf6\xdf" "e */ kernel void k() {}";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    char answer[100];
    size_t size;
    OK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof answer, answer, &size));
    EXPECT(strlen(source) + 1, size);
    EXPECT(0, strcmp(source, answer));
}

static void no_platform(void) {
    cl_uint count = 9;
    EXPECT(CL_PLATFORM_NOT_FOUND_KHR, clGetPlatformIDs(0, NULL, &count));
    EXPECT(0, count);
}

int main(int argc, char **argv) {
    SCENARIO(squares)
    SCENARIO(bad_handles)
    SCENARIO(extension_addresses)
    SCENARIO(callbacks)
    SCENARIO(refusal)
    SCENARIO(kernel_printf)
    SCENARIO(printf_callback)
    SCENARIO(native_kernel)
    SCENARIO(svm_free_callback)
    SCENARIO(file_descriptors)
    SCENARIO(late_slots)
    SCENARIO(latin1_source)
    SCENARIO(no_platform)
    return 2;
}
