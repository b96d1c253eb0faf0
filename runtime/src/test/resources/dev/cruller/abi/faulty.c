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

static void say_goodbye(void) {
    fputs("handler, ", stdout);
}

static int speaks_at_the_end;

__attribute__((destructor)) static void destroy(void) {
    fputs(speaks_at_the_end ? "destructor" : "", stdout);
}

/* Its output is still in stdio's buffer when it ends. */
static void races(void) {
    atexit(say_goodbye);
    speaks_at_the_end = 1;
    fputs("main, ", stdout);
    begin();
    launch("kernel void k(global int *v) { v[0] = get_global_id(0); }", released_at_exit, ITEMS);
    clFinish(queue);
}

static void races_and_fails(void) {
    races();
    exit(7);
}

static void CL_CALLBACK leave(cl_program program, void *unused) {
    exit(0);
}

static void races_and_leaves_from_a_callback(void) {
    races();
    const char *source = "";
    clBuildProgram(clCreateProgramWithSource(context, 1, &source, NULL, &error), 0, NULL, NULL, leave, NULL);
}

int main(int argc, char **argv) {
    SCENARIO(mistakes)
    SCENARIO(correct)
    SCENARIO(races)
    SCENARIO(races_and_fails)
    SCENARIO(races_and_leaves_from_a_callback)
    return 2;
}
