package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_MEM_SVM_ATOMICS;

import dev.cruller.runtime.memory.AddressSpace;
import dev.cruller.runtime.memory.Allocation;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shared virtual memory of one context.  Host and kernels use the same bytes. */
public final class SvmHeap {
    /** A flag of our own, for a device's unified memory. */
    public static final long NEVER_MAPPED = 1L << 62;

    /** A flag of our own, for all unified memory. */
    public static final long UNIFIED = 1L << 61;

    /** What {@code cl_intel_unified_shared_memory} says of one of its allocations. */
    public record Unified(int type, @Nullable ClDevice device, long flags) {}

    private final ClPlatform platform;
    private final Map<Long, Unified> unified = new HashMap<>();
    private final AddressSpace addresses;
    private final Map<Long, Long> flags = new HashMap<>();
    private int withAtomics;
    private final TreeMap<Long, Allocation> allocations = new TreeMap<>();

    SvmHeap(ClPlatform platform, AddressSpace addresses) {
        this.platform = platform;
        this.addresses = addresses;
    }

    public synchronized MemorySegment allocate(long size, long svmFlags) {
        Allocation allocation = ClMemory.allocate(platform, size, true);
        allocations.put(allocation.bytes().address(), allocation);
        flags.put(allocation.bytes().address(), svmFlags);
        withAtomics += Long.bitCount(svmFlags & CL_MEM_SVM_ATOMICS);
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
        withAtomics -= Long.bitCount(Objects.requireNonNull(flags.remove(address)) & CL_MEM_SVM_ATOMICS);
        unified.remove(address);
        addresses.removeOwn(allocation.bytes());
        platform.memory().free(allocation);
        platform.countObjects(-1);
        return true;
    }

    public synchronized void setUnified(MemorySegment allocation, Unified facts) {
        unified.put(allocation.address(), facts);
    }

    /** Null unless unified memory starts at the address. */
    public synchronized @Nullable Unified unifiedAt(long address) {
        return unified.get(address);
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

    /** Whether an allocation that {@link #find} once gave is still there. */
    public boolean isLive(MemorySegment allocation) {
        return find(allocation.address()) instanceof MemorySegment found && found.byteSize() == allocation.byteSize();
    }

    /** The flags of the allocation that holds an address; zero if there is none. */
    public synchronized long flagsAt(long address) {
        return find(address) instanceof MemorySegment bytes ? flags.getOrDefault(bytes.address(), 0L) : 0;
    }

    /** Whether any allocation lets the host and a running kernel talk through atomics. */
    public synchronized boolean hasAtomics() {
        return withAtomics > 0;
    }

    /** A pointer of the host's, cut off at the end of its allocation if it has one, so that no range can pass that. */
    public MemorySegment bound(MemorySegment pointer) {
        MemorySegment allocation = pointer.isNative() ? find(pointer.address()) : null;
        return allocation == null
                ? pointer
                : pointer.asSlice(
                        0,
                        Math.min(pointer.byteSize(), allocation.address() + allocation.byteSize() - pointer.address()));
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
