/** Joins units of IR into a library or an executable, and refuses what is undefined, defined twice or recursive. */
@NullMarked
package dev.cruller.ir.link;

import org.jspecify.annotations.NullMarked;
