package dev.cruller.runtime.api;

import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClMemory;
import java.lang.foreign.MemorySegment;

public final class Buffers {
    public static ClBuffer create(ClContext context, long[] properties, long flags, long size, MemorySegment host) {
        throw new UnsupportedOperationException();
    }

    public static ClBuffer createSubBuffer(ClMemory buffer, long flags, int createType, long origin, long size) {
        throw new UnsupportedOperationException();
    }

}
