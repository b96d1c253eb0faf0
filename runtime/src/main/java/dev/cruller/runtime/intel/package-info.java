/** The vendor extensions of Intel's Beignet driver that mean something on a CPU. */
@NullMarked
package dev.cruller.runtime.intel;

import org.jspecify.annotations.NullMarked;
