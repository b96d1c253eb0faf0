/* Finds the process's JVM, or starts one that leaves the host's locale, stack, signals and output as they were. */
#define _GNU_SOURCE
#include "cruller.h"

#include <dlfcn.h>
#include <langinfo.h>
#include <locale.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

enum { MAX_OPTIONS = 256 };

static const size_t MIN_STACK = MIB, USUAL_STACK = 8 * MIB, MAX_STACK = 256 * MIB;
static const size_t LEAST_ADDRESS_SPACE = 768 * MIB;

struct options {
    JavaVMOption list[MAX_OPTIONS];
    int count;
};

static _Thread_local bool starting_jvm;
static bool spare_first_thread;

/* HotSpot ends the process when it cannot start. Parking its thread instead leaves the host with an OpenCL error. */
static void JNICALL on_jvm_abort(void) {
    if (starting_jvm) {
        cruller_refuse("the JVM did not start; check CRULLER_JAVA_OPTIONS and JAVA_TOOL_OPTIONS");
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

/* What `ulimit -v` still allows, or SIZE_MAX. */
static size_t free_address_space(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return SIZE_MAX;
    }
    size_t pages = 0;
    FILE *usage = fopen("/proc/self/statm", "re");
    if (usage != NULL) {
        pages = fscanf(usage, "%zu", &pages) == 1 ? pages : 0;
        fclose(usage);
    }
    return limit.rlim_cur - MIN(limit.rlim_cur, pages * getpagesize());
}

/* Left alone, HotSpot reserves half the limit and over a gigabyte more, and malloc 64 MiB for each of its threads. */
static void fit_into(struct options *options, size_t space) {
    add(options, "-XX:ErgoHeapSizeLimit=%zum", space / 4 / MIB);
    add(options, "-XX:CompressedClassSpaceSize=%zum", MIN(space / 32 / MIB, 1024));
    add(options, "-XX:ReservedCodeCacheSize=%zum", MIN(space / 16 / MIB, 240));
    if (getenv("MALLOC_ARENA_MAX") == NULL) {
        mallopt(M_ARENA_MAX, (int)MIN(1 + space / (1024 * MIB), 1024));
    }
}

/* HotSpot cuts the stack of the process's first thread down to -Xss when that attaches. Its own threads get as much. */
static size_t stack_size(size_t space) {
    struct rlimit limit;
    size_t hosts = getrlimit(RLIMIT_STACK, &limit) == 0 ? MAX(MIN_STACK, MIN(limit.rlim_cur, MAX_STACK)) : MAX_STACK;
    spare_first_thread = hosts > MAX(USUAL_STACK, space / 256);
    return spare_first_thread ? USUAL_STACK : hosts;
}

bool cruller_must_spare_first_thread(void) {
    return spare_first_thread;
}

static void collect_options(struct options *options, const struct cruller_settings *settings, size_t space) {
    const char *extra = getenv("CRULLER_JAVA_OPTIONS");
    add_hook(options, "vfprintf", (void *)on_jvm_message);
    add_hook(options, "abort", (void *)on_jvm_abort);
    add(options, "-Djava.class.path=%s", settings->class_path);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    add(options, "-Dcruller.jvm.start=%lld", now.tv_sec * 1000LL + now.tv_nsec / 1000000);
    add(options, "-Xss%zuk", stack_size(space) >> 10);
    if (space != SIZE_MAX) {
        fit_into(options, space);
    }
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

/*
 * The JVM takes the encoding of file names from the locale of the thread that starts it. With ASCII, as in a bare
 * container, it could not open a folder named Büro. The process's own locale and environment stay as they are.
 */
static void prefer_utf8_on_this_thread(void) {
    locale_t named = newlocale(LC_ALL_MASK, "", NULL);
    if (named == NULL || strcmp(nl_langinfo_l(CODESET, named), "ANSI_X3.4-1968") == 0) {
        static locale_t utf8; /* Never freed, so kept where a leak checker finds it. */
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
        uselocale(utf8);
    }
    if (named != NULL) {
        freelocale(named);
    }
}

static JavaVM *start_jvm(void *libjvm, const struct cruller_settings *settings, size_t space) {
    jint (*create)(JavaVM **, void **, void *) = dlsym(libjvm, "JNI_CreateJavaVM");
    static struct options options; /* Never freed, so kept where a leak checker finds it. */
    collect_options(&options, settings, space);
    JavaVMInitArgs arguments = {JNI_VERSION_1_8, options.count, options.list, JNI_FALSE};
    JavaVM *jvm;
    void *env;

    char *host_locale = strdup(setlocale(LC_ALL, NULL));
    prefer_utf8_on_this_thread();
    cruller_signals_before_jvm(libjvm);
    starting_jvm = true;
    jint status = create(&jvm, &env, &arguments);
    starting_jvm = false;
    cruller_signals_after_jvm();
    setlocale(LC_ALL, host_locale);
    free(host_locale);

    if (status != JNI_OK) {
        cruller_refuse("the JVM in %s did not start (JNI error %d); check CRULLER_JAVA_OPTIONS", settings->jdk, status);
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
    size_t space = free_address_space();
    if (space < LEAST_ADDRESS_SPACE) {
        cruller_refuse("`ulimit -v` leaves %zu MiB of address space, and the JVM needs %zu", space / MIB,
                       LEAST_ADDRESS_SPACE / MIB);
        return NULL;
    }
    void *libjvm = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    char *path;
    if (libjvm == NULL && asprintf(&path, "%s/lib/server/libjvm.so", settings->jdk) >= 0) {
        libjvm = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
        free(path);
    }
    if (libjvm == NULL) {
        cruller_refuse("cannot load the JVM (%s); run `cruller icd` to record a JDK 25", dlerror());
        return NULL;
    }
    return start_jvm(libjvm, settings, space);
}
