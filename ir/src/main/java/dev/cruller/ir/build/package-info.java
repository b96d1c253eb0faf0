/** What the builds of all front ends share: a thread to run on, source files, and diagnostics that point into them. */
@NullMarked
package dev.cruller.ir.build;

import org.jspecify.annotations.NullMarked;
