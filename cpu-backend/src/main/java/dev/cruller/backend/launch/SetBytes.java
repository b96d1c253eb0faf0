package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Which bytes of native memory have been given a value. Memory that is not tracked counts as set. Safe for several
 * threads.
 */
public final class SetBytes {
    private final ConcurrentSkipListMap<Long, Block> blocks = new ConcurrentSkipListMap<>();

    /** One allocation, with a bit for each byte that is set. Offsets count from its start. */
    public static final class Block {
        private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

        private final long address;
        private final long size;
        private final long[] words;

        /** Nothing is set at first. */
        public Block(long address, long size) {
            this.address = address;
            this.size = size;
            this.words = new long[Math.toIntExact((size >>> 6) + 1)];
        }

        public long address() {
            return address;
        }

        /** Whether all of some bytes are set. */
        public boolean areSet(long offset, long length) {
            for (long at = offset, end = offset + length; at < end; at = (at | 63) + 1) {
                if ((~words[(int) (at >>> 6)] & mask(at, end)) != 0) {
                    return false;
                }
            }
            return true;
        }

        public void mark(long offset, long length, boolean set) {
            for (long at = offset, end = offset + length; at < end; at = (at | 63) + 1) {
                int index = (int) (at >>> 6);
                long mask = mask(at, end);
                if (set && (~words[index] & mask) != 0) {
                    long _ = (long) WORD.getAndBitwiseOr(words, index, mask);
                } else if (!set && (words[index] & mask) != 0) {
                    long _ = (long) WORD.getAndBitwiseAnd(words, index, ~mask);
                }
            }
        }

        /** The bits from one byte to the end of its word or of the range. */
        private static long mask(long at, long end) {
            return -1L >>> -Math.min(end - at, 64 - (at & 63)) << at;
        }
    }

    /** Starts to track an allocation, none of which is set. */
    public void track(MemorySegment allocation) {
        blocks.put(allocation.address(), new Block(allocation.address(), allocation.byteSize()));
    }

    /** Stops tracking an allocation, if it was tracked. */
    public void forget(MemorySegment allocation) {
        blocks.remove(allocation.address());
    }

    /** The tracked allocation that holds all of some bytes. */
    public @Nullable Block find(MemorySegment bytes) {
        Map.Entry<Long, Block> below = bytes.isNative() ? blocks.floorEntry(bytes.address()) : null;
        return below != null && bytes.address() + bytes.byteSize() - below.getKey() <= below.getValue().size
                ? below.getValue()
                : null;
    }

    /** Notes that the host or a command wrote these bytes. */
    public void set(MemorySegment bytes) {
        if (find(bytes) instanceof Block block) {
            if (bytes.byteSize() == block.size) {
                blocks.remove(block.address);
            }
            block.mark(bytes.address() - block.address, bytes.byteSize(), true);
        }
    }

    /** Notes a copy between two ranges of one size that do not overlap. */
    public void copy(MemorySegment from, MemorySegment to) {
        Block source = find(from);
        long start = source == null ? 0 : from.address() - source.address;
        if (source == null || source.areSet(start, from.byteSize())) {
            set(to);
        } else if (find(to) instanceof Block target) {
            for (long i = 0; i < from.byteSize(); i++) {
                target.mark(to.address() - target.address + i, 1, source.areSet(start + i, 1));
            }
        }
    }
}
