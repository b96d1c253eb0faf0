package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Which bytes of native memory have been given a value. Memory that is not tracked counts as set. Safe for several
 * threads.
 */
public final class SetBytes {
    /** What the runtime fills memory with until something sets it. */
    public static final int PATTERN = 0x7ffd_fbad;

    private record Tracked(ByteFlags flags, UnsetParts parts) {}

    private final ConcurrentSkipListMap<Long, Tracked> allocations = new ConcurrentSkipListMap<>();

    /** The allocations that were made full, and have needed no flags so far. */
    private final ConcurrentSkipListMap<Long, MemorySegment> full = new ConcurrentSkipListMap<>();

    /** Starts to track an allocation, none of which is set. */
    public void track(MemorySegment allocation) {
        full.remove(allocation.address());
        allocations.put(allocation.address(), new Tracked(new ByteFlags(allocation), new UnsetParts()));
    }

    /** Starts to track an allocation, all of which is set. */
    public void trackFull(MemorySegment allocation) {
        full.put(allocation.address(), allocation);
    }

    /** Comes before any of some bytes can become unset. */
    public synchronized void giveFlags(MemorySegment bytes) {
        if (full.floorEntry(bytes.address()) instanceof Map.Entry<Long, MemorySegment> below
                && bytes.isNative()
                && bytes.address() < below.getKey() + below.getValue().byteSize()) {
            MemorySegment allocation = below.getValue();
            ByteFlags flags = new ByteFlags(allocation);
            flags.mark(allocation.address(), allocation.byteSize(), true);
            allocations.put(allocation.address(), new Tracked(flags, new UnsetParts()));
            full.remove(allocation.address());
        }
    }

    /** Stops tracking an allocation, if it was tracked. */
    public synchronized void forget(MemorySegment allocation) {
        full.remove(allocation.address());
        allocations.remove(allocation.address());
    }

    /** The flags of the tracked allocation that holds all of some bytes. Those of the set bytes are raised. */
    public @Nullable ByteFlags find(MemorySegment bytes) {
        return tracked(bytes) instanceof Tracked tracked ? tracked.flags() : null;
    }

    /** Those of the allocation that {@link #find} finds. */
    public UnsetParts partsOf(MemorySegment bytes) {
        return tracked(bytes) instanceof Tracked tracked ? tracked.parts() : new UnsetParts();
    }

    private @Nullable Tracked tracked(MemorySegment bytes) {
        Map.Entry<Long, Tracked> below = bytes.isNative() ? allocations.floorEntry(bytes.address()) : null;
        return below != null && below.getValue().flags().covers(bytes) ? below.getValue() : null;
    }

    /** Why kernels have left any of some bytes unset, each with the first address that it explains. */
    public Map<ValueOrigin, Long> leftUnset(MemorySegment bytes) {
        Map<ValueOrigin, Long> found = new LinkedHashMap<>();
        if (tracked(bytes) instanceof Tracked tracked) {
            tracked.parts().visit(bytes, (address, part) -> {
                if (tracked.flags().all(address, 1)) {
                    return null;
                }
                found.putIfAbsent(part.origin(), address);
                return part;
            });
        }
        return found;
    }

    /** Makes some bytes as if nothing had ever written them. */
    public void discard(MemorySegment bytes) {
        giveFlags(bytes);
        if (tracked(bytes) instanceof Tracked tracked) {
            tracked.flags().mark(bytes.address(), bytes.byteSize(), false);
            tracked.parts().visit(bytes, (_, _) -> null);
        }
    }

    public boolean areSet(MemorySegment bytes) {
        return !(find(bytes) instanceof ByteFlags flags) || flags.all(bytes.address(), bytes.byteSize());
    }

    /** Notes that the host or a command wrote these bytes. */
    public void set(MemorySegment bytes) {
        if (find(bytes) instanceof ByteFlags flags) {
            flags.mark(bytes.address(), bytes.byteSize(), true);
        }
    }

    /** Notes a copy between two ranges of one size that do not overlap. */
    public void copy(MemorySegment from, MemorySegment to) {
        if (!(find(from) instanceof ByteFlags source) || source.all(from.address(), from.byteSize())) {
            set(to);
            return;
        }
        discard(to);
        if (find(to) instanceof ByteFlags target) {
            UnsetParts parts = partsOf(to);
            partsOf(from).visit(from, (address, part) -> {
                parts.put(to.address() + (address - from.address()), part);
                return part;
            });
            long end = from.address() + from.byteSize();
            for (long at = source.firstRaised(from.address(), from.byteSize()); at >= 0; ) {
                long run = end - at >= Long.SIZE && source.all(at, Long.SIZE) ? Long.SIZE : 1;
                target.mark(to.address() + (at - from.address()), run, true);
                at = source.firstRaised(at + run, end - at - run);
            }
        }
    }
}
