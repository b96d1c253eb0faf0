/** How the values and masks of the IR are held and computed in generated code, as scalars and in lanes. */
@NullMarked
package dev.cruller.backend.emit.value;

import org.jspecify.annotations.NullMarked;
