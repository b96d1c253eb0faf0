package dev.cruller.backend.launch;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A flag for each byte of some native memory, named by its address. None is raised at first. Safe for several threads. */
public final class ByteFlags {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

    private final long start;
    private final long end;

    /** Words begin at multiples of 64 bytes, so that those of two objects line up. */
    private final long firstWord;

    private final long[] words;

    public ByteFlags(MemorySegment bytes) {
        start = bytes.address();
        end = start + bytes.byteSize();
        firstWord = start >>> 6;
        words = new long[Math.toIntExact((end >>> 6) - firstWord + 1)];
    }

    boolean covers(MemorySegment bytes) {
        return bytes.address() >= start && bytes.address() + bytes.byteSize() <= end;
    }

    /** Whether the flags of some bytes, which must lie inside, are all raised. */
    public boolean all(long address, long length) {
        for (long at = address, limit = address + length; at < limit; at = (at | 63) + 1) {
            if ((~words[index(at)] & mask(at, limit)) != 0) {
                return false;
            }
        }
        return true;
    }

    /** Raises or lowers the flags of some bytes, which must lie inside. */
    public void mark(long address, long length, boolean raised) {
        for (long at = address, limit = address + length; at < limit; at = (at | 63) + 1) {
            int index = index(at);
            long mask = mask(at, limit);
            if (raised && (~words[index] & mask) != 0) {
                long _ = (long) WORD.getAndBitwiseOr(words, index, mask);
            } else if (!raised && (words[index] & mask) != 0) {
                long _ = (long) WORD.getAndBitwiseAnd(words, index, ~mask);
            }
        }
    }

    /** The first address in any range whose flag is raised, or -1. */
    public long firstRaised(long address, long length) {
        return first(this, address, address + length);
    }

    /** The first address whose flag is raised in both, or -1. */
    public long firstShared(ByteFlags other) {
        return first(other, other.start, other.end);
    }

    private long first(ByteFlags other, long from, long to) {
        for (long at = Math.max(from, start), limit = Math.min(to, end); at < limit; at = (at | 63) + 1) {
            long both = words[index(at)] & other.words[other.index(at)] & mask(at, limit);
            if (both != 0) {
                return (at & -64) + Long.numberOfTrailingZeros(both);
            }
        }
        return -1;
    }

    private int index(long address) {
        return (int) ((address >>> 6) - firstWord);
    }

    /** The bits from one byte to the end of its word or of the range. */
    private static long mask(long at, long limit) {
        return -1L >>> -Math.min(limit - at, 64 - (at & 63)) << at;
    }
}
