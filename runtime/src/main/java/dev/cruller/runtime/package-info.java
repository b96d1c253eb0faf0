/**
 * OpenCL's objects, their state and the scheduling of their commands. These classes trust their callers: the C ABI and
 * the Java API make and change objects through {@code dev.cruller.runtime.api}, which checks every argument.
 */
@NullMarked
package dev.cruller.runtime;

import org.jspecify.annotations.NullMarked;
