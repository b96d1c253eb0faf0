/** Finds out what holds of a function without changing it: its graph and loops, and the ranges and shapes of values. */
@NullMarked
package dev.cruller.backend.analysis;

import org.jspecify.annotations.NullMarked;
