package dev.cruller.runtime;

import java.lang.foreign.MemorySegment;

/** Where the bytes of a new memory object are. */
public sealed interface Storage {
    /** In new memory of the object's own; not zeroed if the caller is about to overwrite it. */
    record Fresh(long size, boolean zeroed) implements Storage {}

    /** In native memory that the host lends. */
    record Lent(MemorySegment bytes) implements Storage {}

    /** In a part of another object. */
    record Part(ClMemory parent, long offset, long size) implements Storage {}
}
