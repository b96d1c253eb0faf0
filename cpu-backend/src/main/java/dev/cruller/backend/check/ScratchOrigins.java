package dev.cruller.backend.check;

import java.util.Arrays;

/** For each byte of one private or local object, its {@link Origins origin} and which of its bits that concerns. */
final class ScratchOrigins {
    /** Local memory as a group finds it, of which no bit is set. Whoever reads it becomes the origin. */
    static final int FRESH = -1;

    private final int size;
    private final int length;
    private final int itemStride;
    private final int laneStride;

    /** A bit for each byte that has an origin. Most accesses need nothing else. */
    private final long[] flags;

    private int tainted;

    /** These two are made when a byte gets another origin than {@link #FRESH}, which is a zero here. */
    private int[] origins = {};

    private byte[] bits = {};
    private boolean hasOrigins;
    private long[] freshFlags = {};
    private int fresh;

    /** A private object has a copy for each work-item if those run by turns, and otherwise for each lane. */
    ScratchOrigins(int size, int items, int lanes) {
        this.size = size;
        length = Math.multiplyExact(size, Math.max(Math.max(items, lanes), 1));
        flags = new long[(length >>> 6) + 1];
        itemStride = items > 0 ? size : 0;
        laneStride = lanes > 0 ? size : 0;
    }

    boolean isSound() {
        return tainted == 0;
    }

    boolean holds(long offset, long count) {
        return offset >= 0 && count > 0 && offset <= size - count;
    }

    int index(int item, int lane, long offset) {
        return item * itemStride + lane * laneStride + (int) offset;
    }

    boolean isSound(int index, int count) {
        return (index & 63) + count <= Long.SIZE
                ? (flags[index >>> 6] & (-1L >>> -count << index)) == 0
                : isLongRunSound(index, index + count);
    }

    private boolean isLongRunSound(int index, int end) {
        for (int at = index; at < end; at = (at | 63) + 1) {
            if ((flags[at >>> 6] & mask(at, end)) != 0) {
                return false;
            }
        }
        return true;
    }

    int origin(int index) {
        return isSound(index, 1) ? 0 : hasOrigins && origins[index] != 0 ? origins[index] : FRESH;
    }

    int bits(int index) {
        int origin = origin(index);
        return origin == 0 ? 0 : origin == FRESH ? 0xff : bits[index] & 0xff;
    }

    void makeSound(int index, int count) {
        if ((index & 63) + count <= Long.SIZE) {
            long lowered = flags[index >>> 6] & (-1L >>> -count << index);
            flags[index >>> 6] ^= lowered;
            tainted -= Long.bitCount(lowered);
        } else {
            flag(index, index + count, false);
        }
    }

    /** The bits repeat every eight bytes. A byte that has none of them becomes sound. */
    void taint(int index, int count, int origin, long concerned) {
        if (origins.length == 0) {
            origins = new int[length];
            bits = new byte[length];
        }
        hasOrigins = true;
        flag(index, index + count, true);
        Arrays.fill(origins, index, index + count, origin);
        if (concerned == -1) {
            Arrays.fill(bits, index, index + count, (byte) -1);
            return;
        }
        for (int i = 0; i < count; i++) {
            bits[index + i] = (byte) (concerned >> (Byte.SIZE * i));
            if (bits[index + i] == 0) {
                makeSound(index + i, 1);
            }
        }
    }

    private void flag(int index, int end, boolean raised) {
        for (int at = index; at < end; at = (at | 63) + 1) {
            long before = flags[at >>> 6];
            long after = raised ? before | mask(at, end) : before & ~mask(at, end);
            flags[at >>> 6] = after;
            tainted += Long.bitCount(after) - Long.bitCount(before);
        }
    }

    /** The bits from one byte to the end of its word or of the range. */
    private static long mask(int at, int end) {
        return -1L >>> -Math.min(end - at, Long.SIZE - (at & 63)) << at;
    }

    /** Makes all bytes {@link #FRESH}. Padding is left out, so that the object is sound once it has been filled. */
    void refresh(Padding padding) {
        if (freshFlags.length == 0) {
            flag(0, length, true);
            padding.forEachListed(length, offset -> makeSound(offset, 1));
            freshFlags = flags.clone();
            fresh = tainted;
        }
        System.arraycopy(freshFlags, 0, flags, 0, flags.length);
        tainted = fresh;
        if (hasOrigins) {
            Arrays.fill(origins, 0);
            hasOrigins = false;
        }
    }
}
