/** Analyses of a function: its graph, its loops, its nesting, and how its values differ between work-items. */
@NullMarked
package dev.cruller.backend.flow;

import org.jspecify.annotations.NullMarked;
