/** Shows the compiler's work to {@code cruller build}. The IR and its passes may change, so the Java API has neither. */
@NullMarked
package dev.cruller.dump;

import org.jspecify.annotations.NullMarked;
