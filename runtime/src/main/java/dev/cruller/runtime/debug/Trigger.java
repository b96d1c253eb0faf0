package dev.cruller.runtime.debug;

import dev.cruller.runtime.debug.playback.Playback;
import org.jspecify.annotations.Nullable;

/** A breakpoint or a watchpoint. */
sealed interface Trigger permits LineTrigger, MemoryTrigger, ValueTrigger {
    /** Gives the text for a pause at this event, or null for none. */
    @Nullable
    String test(Playback at);

    /** Whether it must see all the events of a group that is starting, whichever work-item is followed. */
    default boolean looksInto(Playback at) {
        return false;
    }

    /** Sees an event at which the launch does not stop in any case. */
    default void pass(Playback at) {}

    /** Comes before the first event of a playback. */
    default void restart() {}
}
