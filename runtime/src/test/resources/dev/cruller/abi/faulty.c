/* Hosts with one mistake each. A test finds the line of a finding by the comment on it. */
#include "host.h"

static cl_mem released_at_exit;

static void release_all(void) {
    OK(clReleaseMemObject(released_at_exit));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
}

static void begin(void) {
    atexit(release_all);
    open_queue();
    released_at_exit = new_buffer();
}

static void mistakes(void) {
    begin();
    for (int i = 0; i < 3; i++) {
        clCreateBuffer(context, 0, 12, NULL, &error); /* leaked */
    }
    clCreateBuffer(context, 0, 0, NULL, &error); /* refused */
    cl_mem gone = clCreateBuffer(context, 0, 40, NULL, &error); /* made */
    clReleaseMemObject(gone); /* released */
    clRetainMemObject(gone); /* used */
}

static void correct(void) {
    begin();
    launch("kernel void k(global int *v) { v[get_global_id(0)] = 1; }", released_at_exit, ITEMS);
    OK(clFinish(queue));
    EXPECT(CL_DEVICE_NOT_FOUND, clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &device, NULL));
}

int main(int argc, char **argv) {
    SCENARIO(mistakes)
    SCENARIO(correct)
    return 2;
}
