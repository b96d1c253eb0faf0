/*
 * A library of its own, which `cruller exec` preloads. It lets signals.c put its relay in front of a host's handler at
 * the moment the host installs it. The JDK's libjsig does a like job, but prints a warning when a host uses signal(), and
 * leaves a host's own crash to HotSpot's crash reporter.
 */
#define _GNU_SOURCE
#include "signals.h"

#include <dlfcn.h>
#include <stddef.h>

/* Set by the ICD library when it starts a JVM. Until then, this library changes nothing. */
cruller_action_filter cruller_signal_filter;

static int (*next_sigaction)(int, const struct sigaction *, struct sigaction *);
static sighandler_t (*next_signal)(int, sighandler_t);

/* At load time, because dlsym is not safe in a signal handler; and on demand, for constructors that run earlier. */
__attribute__((constructor)) static void find_next(void) {
    if (next_sigaction == NULL) {
        next_signal = dlsym(RTLD_NEXT, "signal");
        next_sigaction = dlsym(RTLD_NEXT, "sigaction");
    }
}

int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
    struct sigaction instead;
    find_next();
    bool replaced = action != NULL && cruller_signal_filter != NULL && cruller_signal_filter(number, action, &instead);
    return next_sigaction(number, replaced ? &instead : action, previous);
}

sighandler_t signal(int number, sighandler_t handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, instead, previous;
    find_next();
    if (cruller_signal_filter == NULL || !cruller_signal_filter(number, &action, &instead)) {
        return next_signal(number, handler);
    }
    return next_sigaction(number, &instead, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}
