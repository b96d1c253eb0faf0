/* What the parts of the ICD library share. Nothing declared here is exported. */
#ifndef CRULLER_H
#define CRULLER_H

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(void *) == 8, "the ICD library needs a 64-bit system");

/* trampolines.c, generated from the entry-point table: every entry point, starting with the ICD dispatch table. */
extern void (*const cruller_entry_points[])(void);
extern const int32_t cruller_fingerprint;

/* call.c: runs one entry point in Java. Returns false if there is no JVM that can. */
bool cruller_call(int entry, const uint64_t *words, int count, bool may_take_long, uint64_t *result);

/* call.c: says on stderr why OpenCL calls will fail. It is all that this library ever prints. */
void cruller_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* caller.c: where the host made the call that this thread is in. A Python host also has a line in a script. */
enum { CRULLER_FRAMES = 16 };
struct cruller_caller {
    void *frames[CRULLER_FRAMES];
    int64_t line;
    char script[1024];
};
void cruller_note_caller(struct cruller_caller *caller);

/* caller.c: a frame's module, its offset there, and all that addr2line says, as lines. Empty for ours and the loader's. */
void cruller_describe_frame(char *return_address, char *text, size_t size);

/* settings.c: the file jvm.conf, which lies beside the library. */
struct cruller_settings {
    char *jdk;
    char *class_path;
    char *aot_cache; /* NULL if there is none, or if the classes have changed since it was made */
    char *options;   /* separated by spaces */
};
bool cruller_read_settings(struct cruller_settings *settings);

/* jvm.c: runs a task on a thread that is fit to start a JVM. Waits until it ends or lets its caller go on. */
void cruller_run_apart(void (*task)(void));
void cruller_let_caller_go(void);

/* jvm.c: the host's own JVM, or NULL; and a new one, for a host that has none. */
JavaVM *cruller_running_jvm(void);
JavaVM *cruller_start_jvm(const struct cruller_settings *settings);

/* classes.c: notes where the calling thread of a Java host finds its classes. */
void cruller_note_host_loader(JNIEnv *env);

/* classes.c: loads and starts the Java side, and returns a global reference to its entry class. */
jclass cruller_load_entry_class(JNIEnv *env, const char *class_path, bool joined);
void cruller_load_vector_module(JNIEnv *env);

/* signals.c: shares the fault signals between the host and a JVM that this library starts. */
void cruller_signals_before_jvm(void *libjvm);
void cruller_signals_after_jvm(void);
void cruller_signals_check(bool may_take_long);

#endif
