package dev.cruller.runtime.api;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;

public final class BufferCommands {
    public static ClEvent read(ClQueue queue, ClMemory buffer, boolean blocking, long offset, long size, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent write(ClQueue queue, ClMemory buffer, boolean blocking, long offset, long size, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copy(ClQueue queue, ClMemory source, ClMemory target, long sourceOffset, long targetOffset, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent fill(ClQueue queue, ClMemory buffer, MemorySegment pattern, long patternSize, long offset, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent readRect(ClQueue queue, ClMemory buffer, boolean blocking, Placement inBuffer, Placement inHost, Extent region, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent writeRect(ClQueue queue, ClMemory buffer, boolean blocking, Placement inBuffer, Placement inHost, Extent region, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copyRect(ClQueue queue, ClMemory source, ClMemory target, Placement inSource, Placement inTarget, Extent region, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static Mapped map(ClQueue queue, ClMemory buffer, boolean blocking, long flags, long offset, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

}
