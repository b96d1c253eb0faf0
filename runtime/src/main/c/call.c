/* Carries a call from a trampoline into Java, on any host thread and at any time in the process's life. */
#include "cruller.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t attached_here;
static pthread_mutex_t loading_vector_module = PTHREAD_MUTEX_INITIALIZER;
static JavaVM *jvm;
static jclass entry_class;
static jmethodID call_method;
static jmethodID watched_call_method, end_method; /* NULL unless checks or reports are on, in a JVM of our own */
static bool forked;
static _Thread_local int open_calls;

void cruller_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("cruller: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

/* A child of fork() has the JVM's memory and locks but none of its threads, so it must never enter it. */
static void mark_forked(void) {
    forked = true;
}

static void detach(void *unused) {
    (void)unused;
    if (!forked) {
        (*jvm)->DetachCurrentThread(jvm);
    }
}

/* Asks on every call: a host's own JVM may have shut down since the last, and then refuses. */
static JNIEnv *attach(void) {
    JNIEnv *env;
    if ((*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_1_8) == JNI_OK) {
        return env;
    }
    if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) {
        return NULL;
    }
    pthread_setspecific(attached_here, env);
    return env;
}

static void ask_whether_watched(JNIEnv *env) {
    jmethodID watch = (*env)->GetStaticMethodID(env, entry_class, "watch", "(J)Z");
    if (watch != NULL && (*env)->CallStaticBooleanMethod(env, entry_class, watch, (jlong)cruller_describe_frame)) {
        watched_call_method = (*env)->GetStaticMethodID(env, entry_class, "callFrom", "(IJIJ)J");
        end_method = (*env)->GetStaticMethodID(env, entry_class, "end", "()V");
    }
    (*env)->ExceptionClear(env);
}

/*
 * Reports leaks and writes reports, after the host's own exit handlers and destructors have released what they will.
 * A thread that exits from inside a call may be in a signal handler, and then must not enter Java.
 */
__attribute__((destructor)) static void end(void) {
    JNIEnv *env = end_method == NULL || forked || open_calls > 0 ? NULL : attach();
    if (env != NULL) {
        (*env)->CallStaticVoidMethod(env, entry_class, end_method);
        (*env)->ExceptionClear(env);
    }
}

static void connect_to_java(void) {
    static struct cruller_settings settings; /* Never freed, so kept where a leak checker finds it. */
    bool joined = jvm != NULL;
    if (!cruller_read_settings(&settings) || (!joined && (jvm = cruller_start_jvm(&settings)) == NULL)) {
        return;
    }
    pthread_setspecific(attached_here, jvm); /* The thread that starts a JVM is attached by that. */
    JNIEnv *env = attach();
    if (env == NULL || (entry_class = cruller_load_entry_class(env, settings.class_path, joined)) == NULL) {
        return;
    }
    call_method = (*env)->GetStaticMethodID(env, entry_class, "call", "(IJI)J");
    if (!joined) {
        ask_whether_watched(env);
    }
    pthread_mutex_lock(&loading_vector_module);
    cruller_let_caller_go();
    cruller_load_vector_module(env);
    pthread_mutex_unlock(&loading_vector_module);
}

/* The module loads while the host makes its context and buffers. Every build waits for it, and so every kernel. */
static void await_vector_module(void) {
    pthread_mutex_lock(&loading_vector_module);
    pthread_mutex_unlock(&loading_vector_module);
}

static void start(void) {
    pthread_atfork(NULL, NULL, mark_forked);
    pthread_key_create(&attached_here, detach);
    JNIEnv *env;
    if ((jvm = cruller_running_jvm()) != NULL && (env = attach()) != NULL) {
        cruller_note_host_loader(env);
    }
    cruller_run_apart(connect_to_java);
}

bool cruller_call(int entry, const uint64_t *words, int count, bool may_take_long, uint64_t *result) {
    if (forked) {
        static atomic_flag told = ATOMIC_FLAG_INIT;
        if (may_take_long && !atomic_flag_test_and_set(&told)) {
            cruller_complain("OpenCL cannot be used after fork() if the parent has used it; exec a new program instead");
        }
        return false;
    }
    int host_errno = errno;
    pthread_once(&once, start);
    if (may_take_long) {
        await_vector_module();
    }
    cruller_signals_check(may_take_long);
    JNIEnv *env = call_method == NULL ? NULL : attach();
    bool done = env != NULL;
    if (done) {
        struct cruller_caller caller;
        jmethodID method = call_method;
        if (watched_call_method != NULL) {
            cruller_note_caller(&caller);
            method = watched_call_method;
        }
        jvalue arguments[] = {{.i = entry}, {.j = (jlong)words}, {.i = count}, {.j = (jlong)&caller}};
        open_calls++;
        *result = (uint64_t)(*env)->CallStaticLongMethodA(env, entry_class, method, arguments);
        open_calls--;
        /* Java catches what it can. This is a refused host, or a thread with too little stack left to enter Java. */
        if ((*env)->ExceptionCheck(env)) {
            (*env)->ExceptionClear(env);
            done = false;
        }
    }
    errno = host_errno;
    return done;
}
