/** What the IR's arithmetic means, for folding constants and for generated code alike. */
@NullMarked
package dev.cruller.backend.arithmetic;

import org.jspecify.annotations.NullMarked;
