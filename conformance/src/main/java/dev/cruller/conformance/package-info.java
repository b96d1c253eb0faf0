/**
 * Runs test suites on any OpenCL implementation, through its C ABI alone. This package holds the values that all the
 * others share.
 *
 * <p>{@code suite} finds and selects tests, {@code run} runs each in a process that may crash, and {@code report}
 * judges and stores the results. {@code builtin} is the suite that needs nothing installed; it calls {@code opencl}.
 */
@NullMarked
package dev.cruller.conformance;

import org.jspecify.annotations.NullMarked;
