/** Transformations of the IR, one to a class. {@link dev.cruller.backend.pass.Pipeline} lists them in order. */
@NullMarked
package dev.cruller.backend.pass;

import org.jspecify.annotations.NullMarked;
