/** Runs a saved launch, as often as wanted and always alike, and pauses it at any event. */
@NullMarked
package dev.cruller.runtime.debug.playback;

import org.jspecify.annotations.NullMarked;
