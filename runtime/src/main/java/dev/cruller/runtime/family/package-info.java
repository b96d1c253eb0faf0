/** Device-side enqueue: the commands and events that the kernels of one launch by the host make, and the order in which they run. */
@NullMarked
package dev.cruller.runtime.family;

import org.jspecify.annotations.NullMarked;
