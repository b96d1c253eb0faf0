/**
 * Checks a syntax tree and gives the typed tree. Where the specification and Clang differ, it accepts what Clang does.
 *
 * <p>The packages inside build on each other: {@code constant} and {@code scope}, {@code expression}, {@code declaration}. An error is
 * reported and then thrown as a {@code CheckFailure}, which the enclosing statement or declaration catches, so one
 * build reports many. Operations on scalar constants are folded as they are built.
 */
@NullMarked
package dev.cruller.frontend.check;

import org.jspecify.annotations.NullMarked;
