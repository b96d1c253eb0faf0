/* HotSpot runs only on a thread's own stack, and a class that it fails to load for want of stack is lost for good. */
#define _GNU_SOURCE
#include "cruller.h"

#include <execinfo.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

enum { ROOM_FOR_JAVA = 512 << 10, DEEPEST_FIBER = 128, REMEMBERED = 61 };

static _Thread_local struct {
    bool measured;
    bool spared;
    uintptr_t low, high;
    uintptr_t outside_fibers[REMEMBERED];
} stack;

/* Where the function of every fiber that makecontext() made returns to. */
static void *volatile fiber_base;

static void note_fiber_base(void) {
    fiber_base = __builtin_return_address(0);
}

void cruller_prepare_stack_checks(void) {
    _Alignas(16) char room[16 << 10];
    ucontext_t fiber, home;
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = room, .ss_size = sizeof room};
    fiber.uc_link = &home;
    makecontext(&fiber, note_fiber_base, 0);
    getcontext(&home);
    if (fiber_base == NULL) {
        setcontext(&fiber);
    }
    /* Its first use loads a library, for which a small stack has no room. */
    void *frame;
    backtrace(&frame, 1);
}

static void measure(void) {
    pthread_attr_t attributes;
    void *low;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
        stack.low = (uintptr_t)low;
        stack.high = stack.low + size;
    }
    stack.spared = cruller_must_spare_first_thread() && syscall(SYS_gettid) == getpid();
    stack.measured = true;
}

bool cruller_is_on_own_stack(void) {
    if (!stack.measured) {
        measure();
    }
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return here >= stack.low && here < stack.high;
}

/* A fiber's stack may be an array on the thread's. Only unwinding tells, so each depth is examined once. */
static bool is_in_fiber(uintptr_t here) {
    uintptr_t *known = &stack.outside_fibers[here % REMEMBERED];
    if (*known != here) {
        void *frames[DEEPEST_FIBER];
        for (int i = backtrace(frames, DEEPEST_FIBER); i > 0; i--) {
            if (frames[i - 1] == fiber_base) {
                return true;
            }
        }
        *known = here;
    }
    return false;
}

bool cruller_is_fit_for_java(void) {
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return cruller_is_on_own_stack() && !stack.spared && here - stack.low >= ROOM_FOR_JAVA && !is_in_fiber(here);
}
