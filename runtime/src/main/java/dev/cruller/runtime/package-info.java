/** OpenCL's constants, error codes, extensions and image formats: the words that every package of the runtime uses. */
@NullMarked
package dev.cruller.runtime;

import org.jspecify.annotations.NullMarked;
