/**
 * Puts the checks into a kernel, as hooks that call a {@link dev.cruller.backend.check.Monitor}. What optimising would
 * erase is marked early. The rest waits until objects are known, when most accesses are proven to need no hook.
 */
@NullMarked
package dev.cruller.backend.instrument;

import org.jspecify.annotations.NullMarked;
