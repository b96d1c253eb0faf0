/*
 * HotSpot takes SIGSEGV in normal running, and hosts install handlers for it too. So a relay stands in front of the
 * host's action: it offers each fault to the JVM, and passes on the rest. When the host replaces the relay, a new one
 * is put in front of the new action.
 *
 * There are several relays, each with its own host action, because a host keeps the handler that it replaced and may
 * call or restore it later. It must then reach the older action; a single relay would lead it back to itself.
 */
#define _GNU_SOURCE
#include "signals.h"
#include "cruller.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <time.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

enum { RELAYS = 8 };

static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
/* HotSpot takes these as well, and runs without them. */
static const int RETURNED[] = {SIGPIPE, SIGXFSZ, SIGUSR2};

static int (*offer_to_jvm)(int number, siginfo_t *info, void *context, int abort_if_unknown);
static struct sigaction host_actions[LENGTH(FAULTS)][RELAYS];
static atomic_uint relays_used[LENGTH(FAULTS)];
static struct sigaction returned_actions[LENGTH(RETURNED)];
static bool preloaded;
static atomic_bool dying;

static int fault_index(int number) {
    for (size_t i = 0; i < LENGTH(FAULTS); i++) {
        if (FAULTS[i] == number) {
            return (int)i;
        }
    }
    return -1;
}

static void relay(int which, int number, siginfo_t *info, void *context) {
    if (offer_to_jvm(number, info, context, false)) {
        return;
    }
    struct sigaction *stored = &host_actions[fault_index(number)][which], action = *stored;
    bool sent_by_a_process = info == NULL || info->si_code <= 0;
    if (action.sa_handler == SIG_IGN && sent_by_a_process) {
        return;
    }
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        dying = true;
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(number);
        return;
    }
    if (action.sa_flags & SA_RESETHAND) {
        stored->sa_handler = SIG_DFL;
    }
    if (action.sa_flags & SA_SIGINFO) {
        action.sa_sigaction(number, info, context);
    } else {
        action.sa_handler(number);
    }
}

#define RELAY(which) \
    static void relay_##which(int number, siginfo_t *info, void *context) { relay(which, number, info, context); }
RELAY(0) RELAY(1) RELAY(2) RELAY(3) RELAY(4) RELAY(5) RELAY(6) RELAY(7)
static void (*const relays[RELAYS])(int, siginfo_t *, void *) = {relay_0, relay_1, relay_2, relay_3,
                                                                 relay_4, relay_5, relay_6, relay_7};

static bool is_relay(const struct sigaction *action) {
    for (int which = 0; which < RELAYS; which++) {
        if (action->sa_sigaction == relays[which]) {
            return true;
        }
    }
    return false;
}

static int relay_for(int fault, const struct sigaction *action) {
    for (unsigned which = 0; which < RELAYS && which < relays_used[fault]; which++) {
        const struct sigaction *known = &host_actions[fault][which];
        if (known->sa_handler == action->sa_handler && known->sa_flags == action->sa_flags) {
            return (int)which;
        }
    }
    int which = relays_used[fault]++ % RELAYS;
    host_actions[fault][which] = *action;
    return which;
}

static bool put_relay_in_front(int number, const struct sigaction *wanted, struct sigaction *instead) {
    int fault = fault_index(number);
    /* signal() restores a relay without SA_SIGINFO. */
    if (fault < 0 || dying || (is_relay(wanted) && (wanted->sa_flags & SA_SIGINFO))) {
        return false;
    }
    *instead = *wanted;
    instead->sa_flags = (wanted->sa_flags & (SA_ONSTACK | SA_NODEFER)) | SA_SIGINFO | SA_RESTART;
    if (!is_relay(wanted)) {
        instead->sa_sigaction = relays[relay_for(fault, wanted)];
    }
    return true;
}

static bool guard(int number) {
    struct sigaction current, instead;
    return sigaction(number, NULL, &current) == 0 && put_relay_in_front(number, &current, &instead) &&
           sigaction(number, &instead, NULL) == 0;
}

static void guard_all(void) {
    for (size_t i = 0; i < LENGTH(FAULTS); i++) {
        guard(FAULTS[i]);
    }
}

/* With -XX:+AllowUserSignalHandlers, HotSpot leaves in place the handlers that it finds. */
void cruller_signals_before_jvm(void *libjvm) {
    offer_to_jvm = dlsym(libjvm, "JVM_handle_linux_signal");
    for (size_t i = 0; i < LENGTH(RETURNED); i++) {
        sigaction(RETURNED[i], NULL, &returned_actions[i]);
    }
    guard_all();
    cruller_action_filter *filter = dlsym(RTLD_DEFAULT, "cruller_signal_filter");
    preloaded = filter != NULL;
    if (preloaded) {
        *filter = put_relay_in_front;
    }
}

void cruller_signals_after_jvm(void) {
    for (size_t i = 0; i < LENGTH(RETURNED); i++) {
        /* Flight Recorder samples threads with SIGUSR2, so the JVM keeps it unless the host has a use for it. */
        if (RETURNED[i] != SIGUSR2 || returned_actions[i].sa_handler != SIG_DFL) {
            sigaction(RETURNED[i], &returned_actions[i], NULL);
        }
    }
}

/* A system call costs as much as a short OpenCL call, so short calls look only once in each tick of the clock. */
void cruller_signals_check(bool may_take_long) {
    static atomic_long last_tick;
    struct timespec now;
    if (offer_to_jvm == NULL) {
        return;
    }
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    if (now.tv_nsec != last_tick) {
        last_tick = now.tv_nsec;
        guard_all();
    } else if (may_take_long && !preloaded && guard(SIGSEGV)) {
        guard_all();
    }
}
