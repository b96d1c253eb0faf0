/** Runs tests in other processes, so that a crash or a hang of the platform costs one test. */
@NullMarked
package dev.cruller.conformance.run;

import org.jspecify.annotations.NullMarked;
