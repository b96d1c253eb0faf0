/** The memory of a launch that is being debugged, and the typed values in it. */
@NullMarked
package dev.cruller.runtime.debug.value;

import org.jspecify.annotations.NullMarked;
