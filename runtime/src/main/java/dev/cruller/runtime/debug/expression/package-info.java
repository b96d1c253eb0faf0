/** Evaluates OpenCL C in a paused launch. The front end compiles an expression, and its IR is interpreted. */
@NullMarked
package dev.cruller.runtime.debug.expression;

import org.jspecify.annotations.NullMarked;
