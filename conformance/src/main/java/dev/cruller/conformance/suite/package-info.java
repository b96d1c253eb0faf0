/** Finds the tests of the built-in suite, piglit and the Khronos CTS, and selects among them by name. */
@NullMarked
package dev.cruller.conformance.suite;

import org.jspecify.annotations.NullMarked;
