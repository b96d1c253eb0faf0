package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The live allocations that a kernel may reach through an address that it loaded or computed. They must not overlap,
 * and should have gaps between them, so that an address just past one belongs to no other.
 */
public final class AddressMap {
    private final ConcurrentSkipListMap<Long, MemorySegment> allocations = new ConcurrentSkipListMap<>();

    public void add(MemorySegment allocation) {
        allocations.put(allocation.address(), allocation);
    }

    public void remove(MemorySegment allocation) {
        allocations.remove(allocation.address());
    }

    /** The allocation that holds an address or ends at it. */
    public @Nullable MemorySegment find(long address) {
        Map.Entry<Long, MemorySegment> below = allocations.floorEntry(address);
        return below != null && address - below.getKey() <= below.getValue().byteSize() ? below.getValue() : null;
    }
}
