/** Finds the assignments and loads that led to a value. */
@NullMarked
package dev.cruller.runtime.debug.explain;

import org.jspecify.annotations.NullMarked;
