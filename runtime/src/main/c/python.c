/* Finds the line of a Python script that led to a call. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* The part of Python's API that is needed, which a Python process has among its own symbols. */
static struct {
    int (*Py_IsInitialized)(void);
    void *(*PyGILState_GetThisThreadState)(void);
    int (*PyGILState_Check)(void);
    int (*PyGILState_Ensure)(void);
    void (*PyGILState_Release)(int);
    void (*PyErr_Fetch)(void **, void **, void **);
    void (*PyErr_Restore)(void *, void *, void *);
    void *(*PyEval_GetFrame)(void);
    void *(*PyFrame_GetBack)(void *);
    void *(*PyFrame_GetCode)(void *);
    int (*PyFrame_GetLineNumber)(void *);
    void *(*PyObject_GetAttrString)(void *, const char *);
    void *(*PyDict_GetItemString)(void *, const char *);
    const char *(*PyUnicode_AsUTF8)(void *);
    void (*Py_IncRef)(void *);
    void (*Py_DecRef)(void *);
} python;
static bool has_python;

#define FIND(name) (python.name = dlsym(RTLD_DEFAULT, #name)) != NULL

static void find_python(void) {
    has_python = FIND(Py_IsInitialized) && FIND(PyGILState_GetThisThreadState) && FIND(PyGILState_Check) &&
                 FIND(PyGILState_Ensure) && FIND(PyGILState_Release) && FIND(PyErr_Fetch) && FIND(PyErr_Restore) &&
                 FIND(PyEval_GetFrame) && FIND(PyFrame_GetBack) && FIND(PyFrame_GetCode) && FIND(PyFrame_GetLineNumber) &&
                 FIND(PyObject_GetAttrString) && FIND(PyDict_GetItemString) && FIND(PyUnicode_AsUTF8) && FIND(Py_IncRef) &&
                 FIND(Py_DecRef);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* PyOpenCL, or what ctypes and cffi call through. They may have libffi linked in. */
static bool is_binding(const char *module) {
    const char *name = basename(module);
    return starts_with(name, "_cl.") || starts_with(name, "libffi") || starts_with(name, "_ctypes.") ||
           starts_with(name, "_cffi_backend.");
}

static const char *characters(void *string) {
    return string == NULL ? NULL : python.PyUnicode_AsUTF8(string);
}

/* By its module's name, since a checkout of PyOpenCL may lie anywhere, and so may a user's folder of that name. */
static bool is_pyopencls(void *frame) {
    void *globals = python.PyObject_GetAttrString(frame, "f_globals");
    const char *module = globals == NULL ? NULL : characters(python.PyDict_GetItemString(globals, "__name__"));
    bool inside = module != NULL && (strcmp(module, "pyopencl") == 0 || starts_with(module, "pyopencl."));
    python.Py_DecRef(globals);
    return inside;
}

static bool is_installed(const char *file) {
    return strstr(file, "/site-packages/") || strstr(file, "/dist-packages/") || strstr(file, "/lib/python3.") ||
           strstr(file, "/lib64/python3.");
}

/* Returns true for the user's own code. Until that comes, the innermost installed package that is no binding will do. */
static bool note_frame(struct cruller_caller *caller, void *frame) {
    void *code = python.PyFrame_GetCode(frame), *name = python.PyObject_GetAttrString(code, "co_filename");
    const char *file = characters(name);
    bool counts = file != NULL && file[0] != '<' && !is_pyopencls(frame), is_users = counts && !is_installed(file);
    if (is_users || (counts && caller->line == 0)) {
        snprintf(caller->script, sizeof caller->script, "%s", file);
        caller->line = python.PyFrame_GetLineNumber(frame);
    }
    python.Py_DecRef(name);
    python.Py_DecRef(code);
    return is_users;
}

static void note_frames(struct cruller_caller *caller) {
    int lock = python.PyGILState_Ensure();
    void *type, *value, *traceback;
    python.PyErr_Fetch(&type, &value, &traceback);
    void *frame = python.PyEval_GetFrame();
    python.Py_IncRef(frame);
    while (frame != NULL) {
        void *outer = note_frame(caller, frame) ? NULL : python.PyFrame_GetBack(frame);
        python.Py_DecRef(frame);
        frame = outer;
    }
    python.PyErr_Restore(type, value, traceback);
    python.PyGILState_Release(lock);
}

void cruller_note_script(struct cruller_caller *caller) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_python);
    if (!has_python || !python.Py_IsInitialized() || python.PyGILState_GetThisThreadState() == NULL) {
        return;
    }
    /* Another library may hold a lock of its own during the call, and then waiting for Python's could deadlock. */
    bool direct = is_binding(cruller_calling_module(caller));
    if (direct || python.PyGILState_Check()) {
        note_frames(caller);
    }
    if (direct && caller->line > 0) {
        caller->frames[0] = NULL; /* None of them is the user's, so they need no description. */
    }
}
