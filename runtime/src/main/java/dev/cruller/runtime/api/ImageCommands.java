package dev.cruller.runtime.api;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;

public final class ImageCommands {
    public static ClEvent read(ClQueue queue, ClMemory image, boolean blocking, Extent origin, Extent region, long rowPitch, long slicePitch, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent write(ClQueue queue, ClMemory image, boolean blocking, Extent origin, Extent region, long rowPitch, long slicePitch, MemorySegment host, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent fill(ClQueue queue, ClMemory image, MemorySegment color, Extent origin, Extent region, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copy(ClQueue queue, ClMemory source, ClMemory target, Extent sourceOrigin, Extent targetOrigin, Extent region, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copyToBuffer(ClQueue queue, ClMemory image, ClMemory buffer, Extent origin, Extent region, long offset, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copyFromBuffer(ClQueue queue, ClMemory buffer, ClMemory image, long offset, Extent origin, Extent region, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static Mapped map(ClQueue queue, ClMemory image, boolean blocking, long flags, Extent origin, Extent region, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

}
