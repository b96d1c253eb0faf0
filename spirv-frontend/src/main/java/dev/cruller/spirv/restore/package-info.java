/**
 * Gives a function back the accesses of its source. Compilers read whole vectors for one component, write back the
 * others, and read a variable before they know that it is needed. None of that is a fault of the program, so the checks
 * must not see it.
 */
@NullMarked
package dev.cruller.spirv.restore;

import org.jspecify.annotations.NullMarked;
