/* Carries a call from a trampoline into Java, on any host thread and at any time in the process's life. */
#include "cruller.h"

#include <errno.h>
#include <pthread.h>

/* How long a process that exits from inside a call waits for its checks, which may need a lock that the call holds. */
enum { SECONDS_TO_END_INSIDE_CALL = 10 };

/* The same for an abrupt exit, which is seldom stuck, and may have kernels left to run. */
enum { SECONDS_TO_END_ABRUPTLY = 60 };

struct call {
    int entry, count;
    const uint64_t *words;
    struct cruller_caller caller;
    bool entered, done;
    uint64_t result;
};

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t attached_here;
static JavaVM *jvm;
static jclass entry_class;
static jmethodID call_method;
static jmethodID end_method; /* NULL in a host's own JVM, which has shutdown hooks */
static bool watched;         /* checks or reports are on, in a JVM of our own */
static bool forked;
static _Thread_local int open_calls;

/* A child of fork() has the JVM's memory and locks but none of its threads, so it must never enter it. */
static void mark_forked(void) {
    forked = true;
    cruller_forget_complaints();
}

static void detach(void *unused) {
    (void)unused;
    if (!forked) {
        (*jvm)->DetachCurrentThread(jvm);
    }
}

/* Asks on every call: a host's own JVM may have shut down since the last, and then refuses. */
static JNIEnv *environment(void) {
    JNIEnv *env;
    return (*jvm)->GetEnv(jvm, (void **)&env, JNI_VERSION_1_8) == JNI_OK ? env : NULL;
}

static JNIEnv *attach(void) {
    JNIEnv *env = environment();
    if (env == NULL && (*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) == JNI_OK) {
        pthread_setspecific(attached_here, env);
    }
    return env;
}

/* A thread that Java made: one of a Java host's, or one of Cruller's that runs a callback. */
static bool is_java_thread(void) {
    return pthread_getspecific(attached_here) == NULL && environment() != NULL;
}

static bool ask_whether_watched(JNIEnv *env) {
    jmethodID watch = (*env)->GetStaticMethodID(env, entry_class, "watch", "(J)Z");
    bool answer = (*env)->CallStaticBooleanMethod(env, entry_class, watch, (jlong)cruller_describe_frame);
    (*env)->ExceptionClear(env);
    return answer;
}

static void connect_to_java(void) {
    static struct cruller_settings settings; /* Never freed, so kept where a leak checker finds it. */
    bool joined = jvm != NULL;
    if (!cruller_read_settings(&settings) || (!joined && (jvm = cruller_start_jvm(&settings)) == NULL)) {
        return;
    }
    cruller_prepare_stack_checks();
    pthread_setspecific(attached_here, jvm); /* The thread that starts a JVM is attached by that. */
    JNIEnv *env = attach();
    if (env == NULL) {
        cruller_refuse("this program's JVM has ended, or takes no further thread");
        return;
    }
    if (joined) {
        cruller_note_host_loader(env);
    }
    if ((entry_class = cruller_load_entry_class(env, &settings, joined)) == NULL) {
        return;
    }
    if (!joined) {
        end_method = (*env)->GetStaticMethodID(env, entry_class, "end", "()I");
        watched = ask_whether_watched(env);
    }
    call_method = watched ? (*env)->GetStaticMethodID(env, entry_class, "callFrom", "(IJIJ)J")
                          : (*env)->GetStaticMethodID(env, entry_class, "call", "(IJI)J");
}

static void start(void) {
    pthread_atfork(NULL, NULL, mark_forked);
    pthread_key_create(&attached_here, detach);
    if ((jvm = cruller_running_jvm()) != NULL && is_java_thread() && cruller_is_on_own_stack()) {
        cruller_note_host_loader(environment());
    }
    cruller_run_apart(connect_to_java);
    cruller_watch_abrupt_exits(watched);
}

static void enter_java(void *pending) {
    struct call *call = pending;
    JNIEnv *env = attach();
    if (env != NULL) {
        jvalue arguments[] = {
            {.i = call->entry}, {.j = (jlong)call->words}, {.i = call->count}, {.j = (jlong)&call->caller}};
        open_calls++;
        call->result = (uint64_t)(*env)->CallStaticLongMethodA(env, entry_class, call_method, arguments);
        open_calls--;
        /* Java catches what it can. This is a Java thread at the end of its stack. */
        call->entered = true;
        call->done = !(*env)->ExceptionCheck(env);
        if (!call->done) {
            (*env)->ExceptionClear(env);
        }
    }
}

/* A Java thread must make its own calls, since they belong to the test that it runs. */
static int enter_java_on_fit_thread(struct call *call) {
    if (is_java_thread() ? cruller_is_on_own_stack() : cruller_is_fit_for_java()) {
        enter_java(call);
        return 0;
    }
    open_calls++;
    int error = cruller_run_on_stand_in(enter_java, call, 0);
    open_calls--;
    return error;
}

static void explain_failure(int traits, const char *reason) {
    if (!(traits & CRULLER_TIDIES)) {
        cruller_refuse("%s", reason);
    } else if (!(traits & CRULLER_RELEASES)) {
        cruller_complain("%s", reason);
    }
}

static bool carry(struct call *call, int traits) {
    if (forked) {
        explain_failure(traits, "OpenCL cannot be used after fork() if the parent has used it; exec a new program instead");
        return false;
    }
    pthread_once(&once, start);
    if (call_method == NULL) {
        return false;
    }
    cruller_signals_check(traits & CRULLER_MAY_TAKE_LONG);
    if (watched) {
        cruller_note_caller(&call->caller);
    }
    if (enter_java_on_fit_thread(call) != 0) {
        explain_failure(traits, "this stack is too small for Java, and no other thread can be started");
    } else if (!call->entered) {
        explain_failure(traits, "this program's JVM has ended, or takes no further thread");
    }
    return call->done;
}

bool cruller_call(int entry, const uint64_t *words, int count, int traits, uint64_t *result) {
    int host_errno = errno;
    struct call call; /* The caller's record is large, and most processes never fill it in. */
    call.entry = entry;
    call.words = words;
    call.count = count;
    call.entered = call.done = false;
    call.result = 0;
    bool done = carry(&call, traits);
    *result = call.result;
    errno = host_errno;
    return done;
}

/* Leaves the status negative if Java gave none. */
static void end_java(void *status) {
    JNIEnv *env = attach();
    if (env != NULL) {
        int answer = (*env)->CallStaticIntMethod(env, entry_class, end_method);
        *(int *)status = (*env)->ExceptionCheck(env) ? -1 : answer;
        (*env)->ExceptionClear(env);
    }
}

/* A thread that exits from inside a call may be in a signal handler, and then must not enter Java itself. */
int cruller_end_java(bool is_abrupt) {
    if (end_method == NULL || forked) {
        return 0;
    }
    bool inside_call = open_calls > 0 || is_java_thread();
    if (inside_call && !watched) {
        return 0;
    }
    static int status = -1; /* A stand-in that is late still writes it. */
    if (!inside_call && !is_abrupt && cruller_is_fit_for_java()) {
        end_java(&status);
    } else {
        int seconds = inside_call ? SECONDS_TO_END_INSIDE_CALL : is_abrupt ? SECONDS_TO_END_ABRUPTLY : 0;
        cruller_run_on_stand_in(end_java, &status, seconds);
    }
    int verdict = status;
    if (verdict < 0 && watched) {
        cruller_refuse("the process ended before its checks could be finished");
    }
    return verdict < 0 ? 0 : verdict;
}
