/**
 * Proves before a launch that some accesses cannot race, so that they need no hook. A {@link
 * dev.cruller.backend.footprint.Sketch} keeps how a kernel computes its offsets. With the numbers of one launch, most
 * are sums of multiples of ids and loop counters, from which one can tell whether two work-items may meet at a byte.
 */
@NullMarked
package dev.cruller.backend.footprint;

import org.jspecify.annotations.NullMarked;
