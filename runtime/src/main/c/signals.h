/* The link between the ICD library and the preloaded one. */
#ifndef CRULLER_SIGNALS_H
#define CRULLER_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* Given an action that the host wants, returns true and the one to install instead, or false to leave it. */
typedef bool (*cruller_action_filter)(int number, const struct sigaction *wanted, struct sigaction *instead);

#endif
