/**
 * The checks as they run. Instrumented code calls the hooks of a {@link dev.cruller.backend.check.Monitor}, which
 * belongs to one thread. The monitors of a launch share a {@link dev.cruller.backend.check.Watch}, and all launches
 * of the same code share a {@link dev.cruller.backend.check.Plan}.
 */
@NullMarked
package dev.cruller.backend.check;

import org.jspecify.annotations.NullMarked;
