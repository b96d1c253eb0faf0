/* What a host does with its own process while a JVM lives in it. */
#include "host.h"

#include <locale.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <ucontext.h>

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

/* Prints the statuses of a child that only releases, and of one that ignores its errors. */
static void forks_a_worker(void) {
    open_queue();
    for (int works = 0; works < 2; works++) {
        pid_t child = fork();
        if (child == 0) {
            for (int i = 0; i < 2 * works; i++) {
                EXPECT(0, clCreateBuffer(context, CL_MEM_READ_WRITE, 4, NULL, &error));
                EXPECT(CL_OUT_OF_RESOURCES, error);
            }
            OK(clReleaseCommandQueue(queue));
            exit(0);
        }
        int status;
        waitpid(child, &status, 0);
        dprintf(STDOUT_FILENO, "%d\n", WEXITSTATUS(status));
    }
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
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

static void finish(void) {
    OK(clFinish(queue));
}

static void uses_small_threads(void) {
    on_thread(squares, 64 << 10);
    for (size_t kilobytes = 32; kilobytes <= 640; kilobytes += 8) {
        on_thread(finish, kilobytes << 10);
    }
    OK(clFinish(queue));
}

/* What lies below the fiber's stack must stay as it is. */
static void on_fiber(void (*function)(void), char *memory, size_t size, size_t stack_bytes) {
    ucontext_t fiber, home;
    size_t below = size - stack_bytes;
    memset(memory, 0x5a, below);
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = memory + below, .ss_size = stack_bytes};
    fiber.uc_link = &home;
    makecontext(&fiber, function, 0);
    OK(swapcontext(&home, &fiber));
    for (size_t i = 0; i < below; i++) {
        EXPECT(0x5a, memory[i]);
    }
}

static void CL_CALLBACK ask_from_callback(cl_program program, void *count) {
    OK(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof(size_t), count, NULL));
}

static void builds_with_a_callback(void) {
    const char *source = "kernel void a() {} kernel void b() {}";
    size_t count = 0;
    OK(clBuildProgram(clCreateProgramWithSource(context, 1, &source, NULL, &error), 0, NULL, NULL, ask_from_callback, &count));
    EXPECT(2, count);
}

static void uses_fibers(void) {
    char on_this_stack[256 << 10], *on_the_heap = malloc(8 << 20);
    on_fiber(squares, on_the_heap, 256 << 10, 32 << 10);
    squares();
    on_fiber(squares, on_the_heap, 8 << 20, 8 << 20);
    on_fiber(squares, on_this_stack, sizeof on_this_stack, 16 << 10);
    on_fiber(builds_with_a_callback, on_the_heap, 256 << 10, 64 << 10);
}

/* Its own file then takes every number, and must be neither read nor written. */
static void closes_descriptors(void) {
    open_queue();
    cl_mem exported = new_buffer();
    cl_int (*export)(cl_context, cl_mem, int *) = clGetExtensionFunctionAddressForPlatform(platform, "clGetMemObjectFdIntel");
    int fd;
    OK(export(context, exported, &fd));
    closefrom(3);
    int own = fileno(tmpfile());
    EXPECT(4, pwrite(own, "mine", 4, 0));
    for (int i = 0; i < 64; i++) {
        dup(own);
    }
    squares();
    launch("kernel void k(global float *v) { v[0] = 1; printf(\"%f\\n\", lgamma(v[0]) + 1); }", new_buffer(), 1);
    OK(clReleaseMemObject(exported));
    OK(clFinish(queue));
    for (int i = own; i <= own + 64; i++) {
        struct stat file;
        OK(fstat(i, &file));
        EXPECT(4, file.st_size);
        EXPECT(0, lseek(i, 0, SEEK_CUR));
    }
}

/* The largest buffer fits, and the host keeps memory of its own and its whole stack. */
static void has_little_address_space(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    squares();
    cl_ulong largest;
    OK(clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, NULL));
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, largest, NULL, &error);
    OK(error);
    launch("kernel void k(global int *v) { v[get_global_id(0)] = 1; }", buffer, 1 << 20);
    OK(clFinish(queue));
    EXPECT(1, malloc(limit.rlim_cur / 8) != NULL);
    getrlimit(RLIMIT_STACK, &limit);
    size_t size = (limit.rlim_cur > 64 << 20 ? 64 << 20 : limit.rlim_cur) / 2;
    volatile char *deep = alloca(size);
    for (size_t i = size; i > 0; i -= 1024) {
        deep[i - 1] = 1;
    }
}

/* It runs with no locale. */
static void works_in_a_folder_with_an_umlaut(void) {
    mkdir("Büro", 0700);
    OK(chdir("Büro"));
    remove("Prüfung.sarif");
    FILE *header = fopen("größe.h", "w");
    fputs("#define SIZE 1\n", header);
    fclose(header);
    setenv("CRULLER_SARIF", "Prüfung.sarif", 1);
    open_queue();
    launch("#include \"größe.h\"\nkernel void k(global int *v) { v[0] = SIZE; }", new_buffer(), 1);
    OK(clFinish(queue));
    EXPECT(0, strcmp(setlocale(LC_ALL, NULL), "C"));
    EXPECT(1, MB_CUR_MAX);
    EXPECT(0, getenv("LC_ALL") != NULL || getenv("LC_CTYPE") != NULL);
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
    SCENARIO(uses_fibers)
    SCENARIO(forks_a_worker)
    SCENARIO(closes_descriptors)
    SCENARIO(has_little_address_space)
    SCENARIO(works_in_a_folder_with_an_umlaut)
    return 2;
}
