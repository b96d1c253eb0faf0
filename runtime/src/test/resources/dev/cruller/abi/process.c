/* What a host does with its own process while a JVM lives in it. */
#include "host.h"

#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

static void forks(void) {
    open_queue();
    pid_t child = fork();
    if (child == 0) {
        EXPECT(CL_OUT_OF_RESOURCES, clFinish(queue));
        OK(clReleaseCommandQueue(queue));
        exit(7);
    }
    int status;
    waitpid(child, &status, 0);
    EXPECT(7, WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    OK(clFinish(queue));
}

static void exits_with_work_queued(void) {
    open_queue();
    cl_mem buffer = new_buffer();
    launch("kernel void k(volatile global int *v) { v[0] = 1; while (v[0]) {} }", buffer, 1);
    cl_event never = clCreateUserEvent(context, &error);
    OK(clEnqueueMarkerWithWaitList(queue, 1, &never, NULL));
    OK(clFlush(queue));
}

static volatile cl_int spinning[ITEMS];

static void stop_kernel(int number) {
    spinning[0] = 0;
}

static void *press_ctrl_c(void *unused) {
    while (!spinning[0]) {
        usleep(1000);
    }
    kill(getpid(), SIGINT);
    return NULL;
}

static void interrupt_a_wait(void (*handler)(int)) {
    signal(SIGINT, handler);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof spinning, (void *)spinning, &error);
    pthread_t user;
    OK(pthread_create(&user, NULL, press_ctrl_c, NULL));
    launch("kernel void k(volatile global int *v) { v[0] = 1; while (v[0]) {} }", buffer, 1);
    OK(clFinish(queue));
}

static void is_interrupted(void) {
    open_queue();
    interrupt_a_wait(stop_kernel);
    EXPECT(8, write(STDOUT_FILENO, "handled\n", 8));
    interrupt_a_wait(SIG_DFL);
}

static int release_at_exit;

__attribute__((destructor)) static void release_all(void) {
    if (release_at_exit) {
        OK(clFinish(queue));
        OK(clReleaseCommandQueue(queue));
        OK(clReleaseContext(context));
        puts("released");
    }
}

static void releases_from_a_destructor(void) {
    release_at_exit = 1;
    open_queue();
}

/* Hot code that allocates, so that the JVM collects garbage and takes faults of its own. */
static void keep_jvm_busy(void) {
    for (int i = 0; i < 30000; i++) {
        cl_event event;
        OK(clEnqueueMarkerWithWaitList(queue, 0, NULL, &event));
        OK(clWaitForEvents(1, &event));
        OK(clReleaseEvent(event));
    }
    /* A read through a bad pointer is a fault in Java code, and an error code only if the JVM gets to see it. */
    FILE *empty = tmpfile();
    void *past_the_end = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fileno(empty), 0);
    int saved = dup(STDERR_FILENO);
    dup2(fileno(tmpfile()), STDERR_FILENO);
    cl_int status = clEnqueueWriteBuffer(queue, new_buffer(), CL_TRUE, 0, 256, past_the_end, 0, NULL, NULL);
    dup2(saved, STDERR_FILENO);
    EXPECT(1, status != CL_SUCCESS);
}

static sigjmp_buf recovery;
static volatile sig_atomic_t fault_expected;
static int *volatile nowhere;

static void on_fault(int number) {
    if (!fault_expected) {
        _exit(100 + number);
    }
    siglongjmp(recovery, 1);
}

static void handle_faults(void) {
    signal(SIGSEGV, on_fault);
    signal(SIGBUS, on_fault);
}

static void fault_reaches_host(void) {
    keep_jvm_busy();
    fault_expected = 1;
    if (sigsetjmp(recovery, 1) == 0) {
        *nowhere = 1;
        _exit(3);
    }
    OK(clFinish(queue));
}

static void handles_faults_first(void) {
    handle_faults();
    open_queue();
    fault_reaches_host();
}

static void handles_faults_later(void) {
    open_queue();
    handle_faults();
    fault_reaches_host();
}

static struct sigaction replaced;

/* As Python's faulthandler does. */
static void report_and_pass_on(int number) {
    EXPECT(9, write(STDOUT_FILENO, "reported\n", 9));
    sigaction(number, &replaced, NULL);
    raise(number);
}

static void crashes(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    open_queue();
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = report_and_pass_on, .sa_flags = SA_NODEFER}, &replaced);
    OK(clFinish(queue));
    *nowhere = 1;
}

static void keeps_its_settings(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
    struct rlimit files, files_after;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = 200;
    setrlimit(RLIMIT_NOFILE, &files);
    for (int i = 0; i < 6; i++) {
        signal(numbers[i], SIG_DFL);
    }
    setenv("LC_ALL", "C.UTF-8", 1);
    open_queue();
    for (int i = 0; i < 6; i++) {
        EXPECT((long)SIG_DFL, signal(numbers[i], SIG_DFL));
    }
    EXPECT(0, strcmp(setlocale(LC_ALL, NULL), "C"));
    getrlimit(RLIMIT_NOFILE, &files_after);
    EXPECT(200, files_after.rlim_cur);
}

static void keeps_its_stack(void) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    open_queue();
    size_t size = (stack.rlim_cur > 8 << 20 ? 8 << 20 : stack.rlim_cur) / 4 * 3;
    volatile char *deep = alloca(size);
    for (size_t i = size; i > 0; i -= 1024) {
        deep[i - 1] = 1;
    }
    OK(clFinish(queue));
}

static void *run(void *function) {
    ((void (*)(void))function)();
    return NULL;
}

static void on_thread(void (*function)(void), size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    OK(pthread_create(&thread, &attributes, run, function));
    pthread_join(thread, NULL);
}

static void finish_or_refuse(void) {
    cl_int status = clFinish(queue);
    EXPECT(1, status == CL_SUCCESS || status == CL_OUT_OF_RESOURCES);
}

static void uses_small_threads(void) {
    on_thread(squares, 256 << 10);
    for (size_t kilobytes = 32; kilobytes <= 160; kilobytes += 8) {
        on_thread(finish_or_refuse, kilobytes << 10);
    }
    OK(clFinish(queue));
}

static void leaks(void) {
    squares();
    keep_jvm_busy();
    for (int i = 0; i < 100; i++) {
        nowhere = malloc(12345);
    }
}

int main(int argc, char **argv) {
    SCENARIO(forks)
    SCENARIO(is_interrupted)
    SCENARIO(leaks)
    SCENARIO(exits_with_work_queued)
    SCENARIO(releases_from_a_destructor)
    SCENARIO(handles_faults_first)
    SCENARIO(handles_faults_later)
    SCENARIO(crashes)
    SCENARIO(keeps_its_settings)
    SCENARIO(keeps_its_stack)
    SCENARIO(uses_small_threads)
    return 2;
}
