/** Observes contexts when checks or reports are asked for. {@link dev.cruller.runtime.checking.ContextChecker} hands the kernel checks to the back end, and does those of the host's calls itself. */
@NullMarked
package dev.cruller.runtime.checking;

import org.jspecify.annotations.NullMarked;
