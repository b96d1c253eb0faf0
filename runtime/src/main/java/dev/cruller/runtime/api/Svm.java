package dev.cruller.runtime.api;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class Svm {
    public static MemorySegment allocate(ClContext context, long flags, long size, int alignment) {
        throw new UnsupportedOperationException();
    }

    public static void free(ClContext context, long address) {
        throw new UnsupportedOperationException();
    }

    /** The callback, if there is one, runs in place of freeing. */
    public static ClEvent enqueueFree(ClQueue queue, long[] addresses, @Nullable Runnable callback, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent copy(ClQueue queue, boolean blocking, MemorySegment target, MemorySegment source, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent fill(ClQueue queue, MemorySegment target, MemorySegment pattern, long patternSize, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent map(ClQueue queue, boolean blocking, long flags, long address, long size, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent unmap(ClQueue queue, long address, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent migrate(ClQueue queue, long[] addresses, long @Nullable [] sizes, long flags, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

}
