package dev.cruller.runtime.scheduling;

import dev.cruller.runtime.command.RecordedCommand;

/**
 * What an event is to one run of a command buffer. Each recorded command gets an event of its own, so that it runs and is
 * checked like any other. They lie between two markers, of which the host knows only the last.
 */
public sealed interface BufferPart {
    /** It waits for the wait list and for the queue. */
    record Start(ClCommandBuffer buffer) implements BufferPart {}

    /** It waits for the start and for what it was recorded after. */
    record Step(ClEvent start, ClCommandBuffer buffer, RecordedCommand recorded) implements BufferPart {}

    /** It waits for all steps. */
    record End(ClEvent start, ClCommandBuffer buffer) implements BufferPart {}
}
