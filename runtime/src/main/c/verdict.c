/* Tells the user why OpenCL calls fail, and keeps a process that should fail from ending with status 0. */
#define _GNU_SOURCE
#include "cruller.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_BYTES = 2048 };

static atomic_bool complained, refused;
static int refusal_status, checked_status;

/* A child of vfork() shares these variables, and is told from its parent only by this. */
static pid_t process;

void cruller_forget_complaints(void) {
    complained = refused = false;
    refusal_status = checked_status = 0;
    process = getpid();
}

/* Not through stdio, which takes several kilobytes of stack to print to stderr, and a lock. */
static bool write_all(int descriptor, const char *text) {
    return write(descriptor, text, strlen(text)) >= 0;
}

static void tell(char reason[LINE_BYTES], const char *format, va_list arguments) {
    vsnprintf(reason, LINE_BYTES, format, arguments);
    char *line;
    if (!atomic_exchange(&complained, true) && asprintf(&line, "cruller: %s\n", reason) >= 0) {
        write_all(STDERR_FILENO, line);
        free(line);
    }
}

void cruller_complain(const char *format, ...) {
    char reason[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    tell(reason, format, arguments);
    va_end(arguments);
}

/* Taking the mark away fails the run, and needs no room on the disk. The reason is only for the summary. */
static bool tell_exec(const char *reason) {
    const char *journals = getenv("CRULLER_JOURNAL");
    int folder = journals == NULL ? -1 : open(journals, O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return false;
    }
    char name[32];
    snprintf(name, sizeof name, "%d.refusal", getpid());
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0) {
        write_all(file, reason);
        close(file);
    }
    unlinkat(folder, "intact", 0);
    bool told = faccessat(folder, "intact", F_OK, 0) != 0;
    close(folder);
    return told;
}

static bool is_on(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && value[strspn(value, " \t")] != '\0' && strcasecmp(value, "off") != 0;
}

static bool wants_verdict(void) {
    bool wanted = is_on("CRULLER_JOURNAL");
    for (int i = 0; cruller_checking_variables[i] != NULL; i++) {
        wanted |= is_on(cruller_checking_variables[i]);
    }
    return wanted;
}

/* A bad value may be the very reason for the refusal, and must not let the run pass. */
static int failing_status(void) {
    const char *value = getenv("CRULLER_EXIT_STATUS");
    if (value == NULL) {
        return EXIT_FAILURE;
    }
    int status = atoi(value);
    return strcasecmp(value, "off") == 0 || strcmp(value, "0") == 0 ? 0 : status > 0 && status < 256 ? status : EXIT_FAILURE;
}

void cruller_refuse(const char *format, ...) {
    char reason[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    tell(reason, format, arguments);
    va_end(arguments);
    if (!atomic_exchange(&refused, true) && !tell_exec(reason) && wants_verdict()) {
        refusal_status = failing_status();
    }
}

/* Java gives its verdict only once, but an exit handler may go on to call _exit(). */
static int verdict(bool is_abrupt) {
    if (checked_status == 0) {
        checked_status = cruller_end_java(is_abrupt);
    }
    return checked_status != 0 ? checked_status : refusal_status;
}

/* A host that fails in this way may be in its crash handler, and is let go at once. */
static int abrupt_status(int hosts_status) {
    if ((hosts_status & 0xff) != 0 || getpid() != process) {
        return hosts_status;
    }
    /* A pool of Python's tells its workers to end, and then terminates them. */
    sigset_t termination;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, NULL);
    return verdict(true);
}

static void exit_at_once(int status) {
    _exit(abrupt_status(status));
}

static void exit_quickly(int status) {
    quick_exit(abrupt_status(status));
}

static void do_nothing(void *unused) {
    (void)unused;
}

void cruller_watch_abrupt_exits(bool is_checked) {
    if (is_checked || refusal_status != 0) {
        process = getpid();
        /* Starts the thread now, which a signal handler could not do safely. */
        cruller_run_on_stand_in(do_nothing, NULL, 0);
        cruller_redirect(NULL, "_exit", (void *)exit_at_once);
        cruller_redirect(NULL, "_Exit", (void *)exit_at_once);
        cruller_redirect(NULL, "quick_exit", (void *)exit_quickly);
    }
}

/* glibc lets an exit handler call exit() again. The remaining handlers then run, and stdio is flushed, as usual. */
static void replace_success(int hosts_status, void *status) {
    if ((hosts_status & 0xff) == 0) {
        exit((int)(intptr_t)status);
    }
}

/*
 * Comes after the host's exit handlers and destructors, which release what they will, and while the JVM's own libraries
 * are still whole. A handler that is added now runs after the destructors of all other libraries.
 */
__attribute__((destructor)) static void conclude(void) {
    int status = verdict(false);
    if (status != 0 && on_exit(replace_success, (void *)(intptr_t)status) != 0) {
        fflush(NULL);
        _exit(status);
    }
}
