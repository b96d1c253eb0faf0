package dev.cruller.runtime.api;

import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Info;
import java.util.List;

public final class MemoryObjects {
    public static Info info(ClMemory memory, int name) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent unmap(ClQueue queue, ClMemory memory, long address, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent migrate(ClQueue queue, List<ClMemory> objects, long flags, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

}
