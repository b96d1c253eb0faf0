/** OpenCL's {@code printf}: C99 formatting with vectors, in bytes, and the same on every host and in every locale. */
@NullMarked
package dev.cruller.backend.printf;

import org.jspecify.annotations.NullMarked;
