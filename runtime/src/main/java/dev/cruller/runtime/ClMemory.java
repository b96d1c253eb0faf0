package dev.cruller.runtime;

import java.lang.foreign.MemorySegment;

public abstract sealed class ClMemory extends ContextObject permits ClBuffer, ClImage, ClPipe {
    public MemorySegment bytes() {
        throw new UnsupportedOperationException();
    }

    public long size() {
        throw new UnsupportedOperationException();
    }

    public long flags() {
        throw new UnsupportedOperationException();
    }

}
