/** Emits loads, stores and atomics with their bounds checks: for one work-item, as whole vectors, or as gathers. */
@NullMarked
package dev.cruller.backend.emit.memory;

import org.jspecify.annotations.NullMarked;
