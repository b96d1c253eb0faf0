/** Takes out of a kernel what the JVM has no form for: its parameters, its pointers and its barriers. */
@NullMarked
package dev.cruller.backend.lower;

import org.jspecify.annotations.NullMarked;
