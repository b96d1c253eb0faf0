/** The debugger, without a user interface. It runs a saved launch on one thread, and goes back by running it again. */
@NullMarked
package dev.cruller.runtime.debug;

import org.jspecify.annotations.NullMarked;
