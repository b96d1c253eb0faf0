package dev.cruller.backend.check;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * The latest accesses to an aligned run of memory. It is cut into cells as large as its accesses so far allow, and each
 * cell has up to three slots for a stamp. Only the slots that some cell has needed take any room.
 */
final class StampPage {
    static final int BITS = 12;
    static final int SIZE = 1 << BITS;
    static final int SLOTS = 3;

    private static final int WIDEST_SHIFT = 4;
    private static final int SPINS_BEFORE_PARKING = 1000;
    private static final long[] NONE = {};
    private static final VarHandle LOCKED;

    static {
        try {
            LOCKED = MethodHandles.lookup().findVarHandle(StampPage.class, "locked", int.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @SuppressWarnings("unused") // through LOCKED
    private int locked;

    private int shift = WIDEST_SHIFT;
    private long[] first = NONE;
    private long[] second = NONE;
    private long[] third = NONE;

    /** The lock is held for a few nanoseconds and taken for nearly every access, so a monitor would cost too much. */
    void lock() {
        for (int spins = 0; !LOCKED.compareAndSet(this, 0, 1); spins++) {
            if (spins < SPINS_BEFORE_PARKING) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(1);
            }
        }
    }

    void unlock() {
        LOCKED.setRelease(this, 0);
    }

    /** Makes the cells small enough for an access to cover whole ones, and gives the logarithm of their size. */
    int fit(int start, int length) {
        int wanted = Integer.numberOfTrailingZeros(start | length);
        if (wanted < shift) {
            first = refined(first, wanted);
            second = refined(second, wanted);
            third = refined(third, wanted);
            shift = wanted;
        }
        return shift;
    }

    private long[] refined(long[] coarse, int wanted) {
        if (coarse == NONE || coarse.length >= SIZE >> wanted) {
            return coarse;
        }
        long[] fine = StampPages.take(SIZE >> wanted);
        for (int cell = 0; cell < fine.length; cell++) {
            fine[cell] = coarse[cell * coarse.length / fine.length];
        }
        StampPages.drop(coarse);
        return fine;
    }

    /** Zero if the slot is free. */
    long get(int slot, int cell) {
        long[] stamps = slot == 0 ? first : slot == 1 ? second : third;
        return cell < stamps.length ? stamps[cell] : 0;
    }

    void set(int slot, int cell, long stamp) {
        long[] stamps = slot == 0 ? first : slot == 1 ? second : third;
        (stamps == NONE ? grow(slot) : stamps)[cell] = stamp;
    }

    private long[] grow(int slot) {
        long[] stamps = StampPages.take(SIZE >> shift);
        first = slot == 0 ? stamps : first;
        second = slot == 1 ? stamps : second;
        third = slot == 2 ? stamps : third;
        return stamps;
    }

    /** The cell that an access covers exactly, if no cell has more than one stamp; otherwise -1. */
    int loneCell(int start, long length) {
        return second == NONE && length == 1 << shift && (start & (length - 1)) == 0 ? start >> shift : -1;
    }

    /** How many slots any cell may be using. */
    int slots() {
        return second == NONE ? 1 : third == NONE ? 2 : SLOTS;
    }

    /**
     * Whether two work-groups have made an access of this kind, and nobody one of another. One more then changes
     * nothing. It needs no lock, which keeps threads that read the same data out of each other's caches.
     */
    boolean isSaturated(int start, int length, int kind, Stamps layout) {
        long[] a = first;
        long[] b = second;
        long[] c = third;
        if (a.length != b.length || a.length * length != SIZE || (start & (length - 1)) != 0) {
            return false;
        }
        int cell = start >> Integer.numberOfTrailingZeros(length);
        long one = a[cell];
        long other = b[cell];
        return one != 0
                && other != 0
                && Stamps.kind(one) == kind
                && Stamps.kind(other) == kind
                && !layout.sameGroup(one, other)
                && (c == NONE || (c.length == a.length && c[cell] == 0));
    }

    void recycle() {
        StampPages.give(first);
        StampPages.give(second);
        StampPages.give(third);
    }
}
