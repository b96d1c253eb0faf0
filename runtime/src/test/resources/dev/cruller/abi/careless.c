/* Hosts that look at no status and end with 0, whatever went wrong. */
#include "host.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define RACY "kernel void k(global int *v) { v[0] = get_global_id(0); }"
#define CLEAN "kernel void k(global int *v) { v[get_global_id(0)] = 1; }"

static void run(const char *source) {
    open_queue();
    launch(source, new_buffer(), ITEMS);
    clFinish(queue);
}

/* As if it were killed, but with the status 0. */
static void vanish(void) { syscall(SYS_exit_group, 0); }

static void clean(void) { run(CLEAN); }

static void races(void) {
    run(RACY);
    printf("buffered");
}

static void races_elsewhere(void) { run("kernel void k(global int *v) {\n v[1] = get_global_id(0);\n}"); }

static void traps(void) { run("kernel void k(global int *v) { __builtin_trap(); }"); }

static void spins(void) { run("kernel void k(volatile global int *v) { v[get_global_id(0)] = 0; while (!v[get_global_id(0)]); }"); }

static void is_refused(void) {
    open_queue();
    const char *source = CLEAN;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    size_t items = ITEMS;
    clEnqueueNDRangeKernel(queue, clCreateKernel(program, "k", NULL), 1, NULL, &items, NULL, 0, NULL, NULL);
}

static void ignores_an_injected_failure(void) { run(CLEAN); }

/* The first kernel keeps the second from ending before the host does. */
static void leave_behind(const char *source) {
    open_queue();
    launch("kernel void k(global uint *v) { uint x = 1; for (int i = 0; i < 30000000; i++) x = x * x + i; *v = x; }",
           new_buffer(), 1);
    cl_mem buffer = new_buffer();
    launch(source, buffer, ITEMS);
    cl_int on_the_stack[ITEMS];
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof on_the_stack, on_the_stack, 0, NULL, NULL);
}

static void leaves_a_race(void) { leave_behind(RACY); }

static void leaves_clean_work(void) { leave_behind(CLEAN); }

static void hold_back(void) {
    open_queue();
    cl_event gate = clCreateUserEvent(context, NULL);
    clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL);
    launch(RACY, new_buffer(), ITEMS);
}

static void dies_with_work_left(void) {
    hold_back();
    vanish();
}

static void dies_before_an_unmap(void) {
    open_queue();
    cl_mem buffer = new_buffer();
    void *view = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, NULL, NULL, NULL);
    cl_event gate = clCreateUserEvent(context, NULL);
    clEnqueueUnmapMemObject(queue, buffer, view, 1, &gate, NULL);
    vanish();
}

static void wants_a_gpu(void) {
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL);
}

static void falls_back(void) {
    wants_a_gpu();
    clean();
}

static void picks_a_gpu(void) {
    cl_device_type type;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
}

static void lists_devices(void) {
    find_device();
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL);
}

static void fills_the_disk(void) {
    clean();
    close(STDERR_FILENO);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0});
    run(RACY);
    vanish();
}

static void fails_by_itself(void) {
    run(RACY);
    exit(7);
}

static void skips_its_exit_handlers(void) {
    leaves_a_race();
    _exit(0);
}

static void exits_quickly(void) {
    run(RACY);
    quick_exit(0);
}

static void leave(int number) { _Exit(0); }

static void exits_from_a_signal_handler(void) {
    run(RACY);
    signal(SIGTERM, leave);
    raise(SIGTERM);
}

/* The race is the parent's alone, and must not be used up by a child's end. */
static void has_children(void) {
    run(RACY);
    int forked, borrowed;
    if (fork() == 0) {
        _exit(0);
    }
    wait(&forked);
    if (vfork() == 0) {
        _exit(0);
    }
    wait(&borrowed);
    _exit(forked == 0 && borrowed == 0 ? 0 : 9);
}

int main(int argc, char **argv) {
    SCENARIO(clean)
    SCENARIO(races)
    SCENARIO(races_elsewhere)
    SCENARIO(traps)
    SCENARIO(spins)
    SCENARIO(is_refused)
    SCENARIO(ignores_an_injected_failure)
    SCENARIO(leaves_a_race)
    SCENARIO(leaves_clean_work)
    SCENARIO(hold_back)
    SCENARIO(dies_with_work_left)
    SCENARIO(dies_before_an_unmap)
    SCENARIO(wants_a_gpu)
    SCENARIO(falls_back)
    SCENARIO(picks_a_gpu)
    SCENARIO(lists_devices)
    SCENARIO(fills_the_disk)
    SCENARIO(fails_by_itself)
    SCENARIO(skips_its_exit_handlers)
    SCENARIO(exits_quickly)
    SCENARIO(exits_from_a_signal_handler)
    SCENARIO(has_children)
    return 2;
}
