/** Queues and events: when a command runs, on which thread, and how its end is made known. */
@NullMarked
package dev.cruller.runtime.scheduling;

import org.jspecify.annotations.NullMarked;
