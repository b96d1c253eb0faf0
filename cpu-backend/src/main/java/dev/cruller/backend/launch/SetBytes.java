package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Which bytes of native memory have been given a value. Memory that is not tracked counts as set. Safe for several
 * threads.
 */
public final class SetBytes {
    private final ConcurrentSkipListMap<Long, ByteFlags> allocations = new ConcurrentSkipListMap<>();

    /** Starts to track an allocation, none of which is set. */
    public void track(MemorySegment allocation) {
        allocations.put(allocation.address(), new ByteFlags(allocation));
    }

    /** Starts to track an allocation, all of which is set. */
    public void trackFull(MemorySegment allocation) {
        ByteFlags flags = new ByteFlags(allocation);
        flags.mark(allocation.address(), allocation.byteSize(), true);
        allocations.put(allocation.address(), flags);
    }

    /** Stops tracking an allocation, if it was tracked. */
    public void forget(MemorySegment allocation) {
        allocations.remove(allocation.address());
    }

    /** The flags of the tracked allocation that holds all of some bytes. Those of the set bytes are raised. */
    public @Nullable ByteFlags find(MemorySegment bytes) {
        Map.Entry<Long, ByteFlags> below = bytes.isNative() ? allocations.floorEntry(bytes.address()) : null;
        return below != null && below.getValue().covers(bytes) ? below.getValue() : null;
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
        } else if (find(to) instanceof ByteFlags target) {
            target.mark(to.address(), to.byteSize(), false);
            long end = from.address() + from.byteSize();
            for (long at = source.firstRaised(from.address(), from.byteSize()); at >= 0; ) {
                long run = end - at >= Long.SIZE && source.all(at, Long.SIZE) ? Long.SIZE : 1;
                target.mark(to.address() + (at - from.address()), run, true);
                at = source.firstRaised(at + run, end - at - run);
            }
        }
    }
}
