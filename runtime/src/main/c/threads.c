/* The library's own threads: the one that starts Java, and those that enter it for a caller whose stack will not do. */
#define _GNU_SOURCE
#include "cruller.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STACK_BYTES = 4 << 20 };

struct stand_in {
    sem_t asked, done;
    void (*task)(void *);
    void *argument;
    struct stand_in *next;
};

static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;
static struct stand_in *idle;
static sem_t start_over;

/* The JVM's threads inherit the mask of the one that starts it, so they take no host signal either. */
static int start_thread(void *(*run)(void *), void *argument) {
    sigset_t blocked, host_mask;
    sigfillset(&blocked);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    pthread_sigmask(SIG_SETMASK, &blocked, &host_mask);
    int error = pthread_create(&thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

/* Goes on through the host's signal handlers, and through a cancellation, since the task uses the waiter's stack. */
static int await(sem_t *signal, int seconds) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    int cancellable;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellable);
    int error = TEMP_FAILURE_RETRY(seconds == 0 ? sem_wait(signal) : sem_timedwait(signal, &deadline)) == 0 ? 0 : errno;
    pthread_setcancelstate(cancellable, NULL);
    return error;
}

void cruller_let_caller_go(void) {
    sem_post(&start_over);
}

static void *run_once(void *task) {
    ((void (*)(void))task)();
    cruller_let_caller_go();
    return NULL;
}

void cruller_run_apart(void (*task)(void)) {
    sem_init(&start_over, 0, 0);
    int error = start_thread(run_once, (void *)task);
    if (error != 0) {
        cruller_refuse("cannot start a thread: %s", strerror(error));
    } else {
        await(&start_over, 0);
    }
}

static void *serve(void *self) {
    struct stand_in *stand_in = self;
    while (await(&stand_in->asked, 0) == 0) {
        stand_in->task(stand_in->argument);
        sem_post(&stand_in->done);
    }
    return NULL;
}

static int hire(struct stand_in **hired) {
    pthread_mutex_lock(&idle_lock);
    *hired = idle;
    idle = idle == NULL ? NULL : idle->next;
    pthread_mutex_unlock(&idle_lock);
    if (*hired != NULL) {
        return 0;
    }
    if ((*hired = calloc(1, sizeof **hired)) == NULL) {
        return ENOMEM;
    }
    sem_init(&(*hired)->asked, 0, 0);
    sem_init(&(*hired)->done, 0, 0);
    int error = start_thread(serve, *hired);
    if (error != 0) {
        free(*hired);
    }
    return error;
}

int cruller_run_on_stand_in(void (*task)(void *), void *argument, int seconds) {
    struct stand_in *stand_in;
    int error = hire(&stand_in);
    if (error != 0) {
        return error;
    }
    stand_in->task = task;
    stand_in->argument = argument;
    sem_post(&stand_in->asked);
    if ((error = await(&stand_in->done, seconds)) == 0) {
        pthread_mutex_lock(&idle_lock);
        stand_in->next = idle;
        idle = stand_in;
        pthread_mutex_unlock(&idle_lock);
    }
    return error;
}
