/** OpenCL's objects and their state, but for queues and events. These classes trust their callers: the C ABI and the Java API make and change objects through {@code dev.cruller.runtime.api}, which checks every argument. */
@NullMarked
package dev.cruller.runtime.objects;

import org.jspecify.annotations.NullMarked;
