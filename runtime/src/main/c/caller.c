/* Finds out where the host made a call, for the findings that point there. HostFrames.java reads the results. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FRAMES_TO_BINDING = 6 };

/* The part of Python's API that is needed, which a Python process has among its own symbols. */
static struct {
    int (*Py_IsInitialized)(void);
    void *(*PyGILState_GetThisThreadState)(void);
    int (*PyGILState_Ensure)(void);
    void (*PyGILState_Release)(int);
    void (*PyErr_Fetch)(void **, void **, void **);
    void (*PyErr_Restore)(void *, void *, void *);
    void *(*PyEval_GetFrame)(void);
    void *(*PyFrame_GetBack)(void *);
    void *(*PyFrame_GetCode)(void *);
    int (*PyFrame_GetLineNumber)(void *);
    void *(*PyObject_GetAttrString)(void *, const char *);
    const char *(*PyUnicode_AsUTF8)(void *);
    void (*Py_IncRef)(void *);
    void (*Py_DecRef)(void *);
} python;
static bool has_python;

#define FIND(name) (python.name = dlsym(RTLD_DEFAULT, #name)) != NULL

static void find_python(void) {
    has_python = FIND(Py_IsInitialized) && FIND(PyGILState_GetThisThreadState) && FIND(PyGILState_Ensure) &&
                 FIND(PyGILState_Release) && FIND(PyErr_Fetch) && FIND(PyErr_Restore) && FIND(PyEval_GetFrame) &&
                 FIND(PyFrame_GetBack) && FIND(PyFrame_GetCode) && FIND(PyFrame_GetLineNumber) &&
                 FIND(PyObject_GetAttrString) && FIND(PyUnicode_AsUTF8) && FIND(Py_IncRef) && FIND(Py_DecRef);
}

/* Another library may hold a lock of its own during the call, and then taking Python's could deadlock. */
static bool comes_from_pyopencl(const struct cruller_caller *caller) {
    Dl_info module;
    for (int i = 0; i < FRAMES_TO_BINDING; i++) {
        if (dladdr(caller->frames[i], &module) && strstr(module.dli_fname, "/pyopencl/") != NULL) {
            return true;
        }
    }
    return false;
}

/* Passes over generated code and installed packages. */
static void note_python_frame(struct cruller_caller *caller, void *frame) {
    void *code = python.PyFrame_GetCode(frame), *name = python.PyObject_GetAttrString(code, "co_filename");
    const char *file = name == NULL ? NULL : python.PyUnicode_AsUTF8(name);
    if (file != NULL && file[0] != '<' && !strstr(file, "-packages/") && !strstr(file, "/pyopencl/")) {
        snprintf(caller->script, sizeof caller->script, "%s", file);
        caller->line = python.PyFrame_GetLineNumber(frame);
    }
    python.Py_DecRef(name);
    python.Py_DecRef(code);
}

static void note_python_caller(struct cruller_caller *caller) {
    int lock = python.PyGILState_Ensure();
    void *type, *value, *traceback;
    python.PyErr_Fetch(&type, &value, &traceback);
    void *frame = python.PyEval_GetFrame();
    python.Py_IncRef(frame);
    while (frame != NULL) {
        note_python_frame(caller, frame);
        void *outer = caller->line > 0 ? NULL : python.PyFrame_GetBack(frame);
        python.Py_DecRef(frame);
        frame = outer;
    }
    python.PyErr_Restore(type, value, traceback);
    python.PyGILState_Release(lock);
}

void cruller_note_caller(struct cruller_caller *caller) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_python);
    *caller = (struct cruller_caller){0};
    backtrace(caller->frames, CRULLER_FRAMES);
    if (has_python && python.Py_IsInitialized() && python.PyGILState_GetThisThreadState() != NULL &&
        comes_from_pyopencl(caller)) {
        note_python_caller(caller);
    }
}

/* Java cannot start it: its first child process would take away the host's handler for SIGCHLD. */
static void run_addr2line(char *module, char *offset, char *text, size_t size) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    char *command[] = {"addr2line", "--functions", "--demangle", "--inlines", "-e", module, offset, NULL};
    pid_t child;
    bool started = posix_spawnp(&child, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    size_t length = 0;
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(ends[0], text + length, size - 1 - length))) > 0;) {
        length += got;
    }
    text[length] = '\0';
    close(ends[0]);
    if (started) {
        TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
    }
}

void cruller_describe_frame(char *return_address, char *text, size_t size) {
    Dl_info module, own;
    struct link_map *map;
    char path[PATH_MAX], offset[32];
    text[0] = '\0';
    if (!dladdr1(return_address, &module, (void **)&map, RTLD_DL_LINKMAP) || !dladdr(&python, &own) ||
        module.dli_fbase == own.dli_fbase || strstr(map->l_name, "libOpenCL") != NULL ||
        realpath(map->l_name[0] == '\0' ? "/proc/self/exe" : map->l_name, path) == NULL) {
        return;
    }
    snprintf(offset, sizeof offset, "%#zx", (size_t)(return_address - 1 - map->l_addr));
    size_t length = snprintf(text, size, "%s\n%s\n", path, offset);
    if (length < size) {
        run_addr2line(path, offset, text + length, size - length);
    }
}
