package dev.cruller.runtime;

import dev.cruller.runtime.memory.AddressSpace;
import dev.cruller.runtime.memory.Allocation;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shared virtual memory of one context. Every allocation is fine-grained: host and kernels use the same bytes. */
public final class SvmHeap {
    private final ClPlatform platform;
    private final AddressSpace addresses;
    private final TreeMap<Long, Allocation> allocations = new TreeMap<>();

    SvmHeap(ClPlatform platform, AddressSpace addresses) {
        this.platform = platform;
        this.addresses = addresses;
    }

    public synchronized MemorySegment allocate(long size) {
        Allocation allocation = ClMemory.allocate(platform, size, true);
        allocations.put(allocation.bytes().address(), allocation);
        addresses.addOwn(allocation.bytes());
        platform.countObjects(1);
        return allocation.bytes();
    }

    /** Frees the allocation that starts at an address, and says whether there was one. */
    public synchronized boolean free(long address) {
        Allocation allocation = allocations.remove(address);
        if (allocation == null) {
            return false;
        }
        addresses.removeOwn(allocation.bytes());
        platform.memory().free(allocation);
        platform.countObjects(-1);
        return true;
    }

    /** The allocation that holds an address or ends at it. */
    public synchronized @Nullable MemorySegment find(long address) {
        Map.Entry<Long, Allocation> below = allocations.floorEntry(address);
        if (below == null) {
            return null;
        }
        MemorySegment bytes = below.getValue().bytes();
        return address - bytes.address() <= bytes.byteSize() ? bytes : null;
    }

    public synchronized List<MemorySegment> allocations() {
        return allocations.values().stream().map(Allocation::bytes).toList();
    }

    synchronized void freeAll() {
        while (!allocations.isEmpty()) {
            free(allocations.firstKey());
        }
    }
}
