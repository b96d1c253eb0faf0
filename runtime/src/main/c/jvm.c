/* Finds the process's JVM, or starts one that leaves the host's locale, stack, signals and output as they were. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MAX_OPTIONS = 256, START_STACK_BYTES = 4 << 20, MIN_STACK_BYTES = 1 << 20, MAX_STACK_BYTES = 256 << 20 };

struct options {
    JavaVMOption list[MAX_OPTIONS];
    int count;
};

static sem_t task_over;
static _Thread_local bool starting_jvm;

void cruller_let_caller_go(void) {
    sem_post(&task_over);
}

static void *run_task(void *task) {
    ((void (*)(void))task)();
    cruller_let_caller_go();
    return NULL;
}

/* The caller's stack may be small. And the JVM's threads inherit this one's mask, so they take no host signal. */
void cruller_run_apart(void (*task)(void)) {
    sigset_t blocked, host_mask;
    sigfillset(&blocked);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, START_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    sem_init(&task_over, 0, 0);
    pthread_t thread;
    pthread_sigmask(SIG_SETMASK, &blocked, &host_mask);
    int error = pthread_create(&thread, &attributes, run_task, (void *)task);
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        cruller_complain("cannot start a thread: %s", strerror(error));
        return;
    }
    while (sem_wait(&task_over) != 0) {
        /* A host's signal handler ran. */
    }
}

/* HotSpot ends the process when it cannot start. Parking its thread instead leaves the host with an OpenCL error. */
static void JNICALL on_jvm_abort(void) {
    if (starting_jvm) {
        cruller_complain("the JVM did not start; check CRULLER_JAVA_OPTIONS and JAVA_TOOL_OPTIONS");
        cruller_let_caller_go();
        for (;;) {
            pause();
        }
    }
}

/* Keeps the JVM's messages off the host's stdout. */
static jint JNICALL on_jvm_message(FILE *stream, const char *format, va_list arguments) {
    return vfprintf(stream == stdout ? stderr : stream, format, arguments);
}

static void add_hook(struct options *options, char *text, void *hook) {
    if (options->count < MAX_OPTIONS) {
        options->list[options->count++] = (JavaVMOption){text, hook};
    }
}

__attribute__((format(printf, 2, 3))) static void add(struct options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) >= 0) {
        add_hook(options, text, NULL);
    }
    va_end(arguments);
}

static bool names_collector(const char *text) {
    return text != NULL && (strstr(text, "+UseG1GC") || strstr(text, "+UseParallelGC") || strstr(text, "+UseZGC") ||
                            strstr(text, "+UseShenandoahGC"));
}

static void add_words(struct options *options, const char *text) {
    char *words = strdup(text == NULL ? "" : text), *rest;
    for (char *word = strtok_r(words, " \t\n", &rest); word != NULL; word = strtok_r(NULL, " \t\n", &rest)) {
        add(options, "%s", word);
    }
    free(words);
}

/* HotSpot cuts the stack of the process's first thread down to -Xss when that thread attaches. */
static size_t host_stack_bytes(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur > MAX_STACK_BYTES) {
        return MAX_STACK_BYTES;
    }
    return limit.rlim_cur < MIN_STACK_BYTES ? MIN_STACK_BYTES : limit.rlim_cur;
}

static void collect_options(struct options *options, const struct cruller_settings *settings) {
    const char *extra = getenv("CRULLER_JAVA_OPTIONS");
    add_hook(options, "vfprintf", (void *)on_jvm_message);
    add_hook(options, "abort", (void *)on_jvm_abort);
    add(options, "-Djava.class.path=%s", settings->class_path);
    add(options, "-Xss%zuk", host_stack_bytes() >> 10);
    add_words(options, settings->options);
    /* A JVM refuses to start with two collectors. */
    if (!names_collector(extra) && !names_collector(getenv("JAVA_TOOL_OPTIONS")) &&
        !names_collector(getenv("_JAVA_OPTIONS"))) {
        add(options, "-XX:+UseSerialGC");
    }
    if (settings->aot_cache != NULL) {
        add(options, "-XX:AOTCache=%s", settings->aot_cache);
    }
    add_words(options, extra);
}

static JavaVM *start_jvm(void *libjvm, const struct cruller_settings *settings) {
    jint (*create)(JavaVM **, void **, void *) = dlsym(libjvm, "JNI_CreateJavaVM");
    static struct options options; /* Never freed, so kept where a leak checker finds it. */
    collect_options(&options, settings);
    JavaVMInitArgs arguments = {JNI_VERSION_1_8, options.count, options.list, JNI_FALSE};
    JavaVM *jvm;
    void *env;

    char *host_locale = strdup(setlocale(LC_ALL, NULL));
    cruller_signals_before_jvm(libjvm);
    starting_jvm = true;
    jint status = create(&jvm, &env, &arguments);
    starting_jvm = false;
    cruller_signals_after_jvm();
    setlocale(LC_ALL, host_locale);
    free(host_locale);

    if (status != JNI_OK) {
        cruller_complain("the JVM in %s did not start (JNI error %d); check CRULLER_JAVA_OPTIONS", settings->jdk, status);
        return NULL;
    }
    return jvm;
}

/* A second JVM would kill the process, so one that is already here is used, whatever its version. */
JavaVM *cruller_running_jvm(void) {
    void *libjvm = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    jint (*created)(JavaVM **, jsize, jsize *) = dlsym(libjvm == NULL ? RTLD_DEFAULT : libjvm, "JNI_GetCreatedJavaVMs");
    JavaVM *jvm;
    jsize count = 0;
    return created != NULL && created(&jvm, 1, &count) == JNI_OK && count > 0 ? jvm : NULL;
}

JavaVM *cruller_start_jvm(const struct cruller_settings *settings) {
    void *libjvm = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    char *path;
    if (libjvm == NULL && asprintf(&path, "%s/lib/server/libjvm.so", settings->jdk) >= 0) {
        libjvm = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
        free(path);
    }
    if (libjvm == NULL) {
        cruller_complain("cannot load the JVM (%s); run `cruller icd` to record a JDK 25", dlerror());
        return NULL;
    }
    return start_jvm(libjvm, settings);
}
