/** Source files, where headers come from, the limits on a program, and the diagnostics that point into it. */
@NullMarked
package dev.cruller.frontend.source;

import org.jspecify.annotations.NullMarked;
