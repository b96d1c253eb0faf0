package dev.cruller.runtime.objects;

import java.lang.foreign.MemorySegment;

/** Where the bytes of a new memory object are. */
public sealed interface Backing {
    /** In new memory of the object's own; not zeroed if the caller is about to overwrite it. */
    record Fresh(long size, boolean zeroed) implements Backing {}

    /** In native memory that the host lends. */
    record Lent(MemorySegment bytes) implements Backing {}

    /** In new memory of the object's own, for which native memory that the host lends is its view. */
    record Mirrored(MemorySegment host) implements Backing {}

    /** In a part of another object. */
    record Part(ClMemory parent, long offset, long size) implements Backing {}
}
