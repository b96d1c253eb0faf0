/**
 * Turns the typed tree into IR. It decides nothing about the language and reports no errors.
 *
 * <p>A scalar or a vector becomes a list of IR values, one for each component, and an aggregate stays in memory. Every
 * variable and parameter is a private {@code Variable}, which the back end promotes. An integer narrower than 32 bits
 * is always extended by its own sign, a {@code bool} is 0 or 1, and a {@code half} is its bits.
 */
@NullMarked
package dev.cruller.frontend.lower;

import org.jspecify.annotations.NullMarked;
