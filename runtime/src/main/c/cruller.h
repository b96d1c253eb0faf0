/* What the parts of the ICD library share. Nothing declared here is exported. */
#ifndef CRULLER_H
#define CRULLER_H

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(void *) == 8, "the ICD library needs a 64-bit system");

/* trampolines.c, generated from the entry-point table: the ICD dispatch table, and then the extension functions. */
extern void (*const cruller_entry_points[])(void);
extern const int32_t cruller_fingerprint;

/* trampolines.c, from the table of settings: the variables that ask for a verdict, and NULL. */
extern const char *const cruller_checking_variables[];

/* What the trampolines tell about an entry point. */
enum {
    CRULLER_MAY_TAKE_LONG = 1,
    CRULLER_TIDIES = 2,   /* destructors make this call, and no work is lost if it fails */
    CRULLER_RELEASES = 4, /* it even counts as done */
};

/* call.c: runs one entry point in Java. Returns false if there is no JVM that can. */
bool cruller_call(int entry, const uint64_t *words, int count, int traits, uint64_t *result);

/*
 * call.c: has Java finish its checks and reports. Returns the status that the process should end with, or 0. An abrupt
 * end is one without exit handlers, as a signal handler may ask for.
 */
int cruller_end_java(bool is_abrupt);

/* verdict.c: says on stderr why OpenCL calls will fail, unless this process has been told already. */
void cruller_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* verdict.c: complains, and fails the run, since work goes unchecked. */
void cruller_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* verdict.c: a child of fork() has been told nothing, and has a status of its own. */
void cruller_forget_complaints(void);

/* verdict.c: lets the verdict reach a host that skips its exit handlers, if it is checked or has been refused. */
void cruller_watch_abrupt_exits(bool is_checked);

/* imports.c: replaces a function for the loaded file of that name or, with NULL, for all but this library. */
void cruller_redirect(const char *file, const char *function, void *replacement);

/* stacks.c: whether this thread is on its own stack, and has as much of that left as Java needs. */
void cruller_prepare_stack_checks(void);
bool cruller_is_on_own_stack(void);
bool cruller_is_fit_for_java(void);

/* threads.c: has a thread that is fit for Java run a task, and waits: for ever if `seconds` is 0. Returns an errno. */
int cruller_run_on_stand_in(void (*task)(void *), void *argument, int seconds);

/* threads.c: runs the task that starts Java on a thread of its own. Waits until it ends or lets its caller go on. */
void cruller_run_apart(void (*task)(void));
void cruller_let_caller_go(void);

/* caller.c: where the host made the call that this thread is in. A Python host also has a line in a script. */
enum { CRULLER_FRAMES = 16 };
struct cruller_caller {
    void *frames[CRULLER_FRAMES];
    int64_t line;
    char script[1024];
};
void cruller_note_caller(struct cruller_caller *caller);

/* caller.c: the file of the program or library that called OpenCL. */
const char *cruller_calling_module(const struct cruller_caller *caller);

/* python.c: adds the script and its line, if this is a Python thread that can be asked without risk. */
void cruller_note_script(struct cruller_caller *caller);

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

/* jvm.c: the host's own JVM, or NULL; and a new one, for a host that has none. */
JavaVM *cruller_running_jvm(void);
JavaVM *cruller_start_jvm(const struct cruller_settings *settings);

/* jvm.c: whether the process's first thread would lose too much of its stack by entering the JVM. */
bool cruller_must_spare_first_thread(void);

/* image.c: has the JVM read its own classes from this mapping of the JDK's file, and not from a descriptor. */
void cruller_read_image_from(const char *mapping, size_t size);

/* classes.c: notes where the calling thread of a Java host finds its classes. */
void cruller_note_host_loader(JNIEnv *env);

/* classes.c: loads and starts the Java side, and returns a global reference to its entry class. */
jclass cruller_load_entry_class(JNIEnv *env, const struct cruller_settings *settings, bool joined);

/* signals.c: shares the fault signals between the host and a JVM that this library starts. */
void cruller_signals_before_jvm(void *libjvm);
void cruller_signals_after_jvm(void);
void cruller_signals_check(bool may_take_long);

#endif
