package dev.cruller.backend.check;

import dev.cruller.backend.launch.NdRange;

/**
 * Packs an access into a long that is never zero: from the top, the work-group, the work-item's clock, the work-item,
 * the point and the kind. The clock gets the bits that the launch leaves over.
 */
final class Stamps {
    /** The kinds of access. A volatile load counts as atomic: OpenCL C 1.2 has no other way to load atomically. */
    static final int READ = 0;

    static final int WRITE = 1;
    static final int ATOMIC_READ = 2;
    static final int ATOMIC_WRITE = 3;

    private static final int KIND_BITS = 2;

    /** For each kind, a bit for each kind that it must be ordered with. */
    private static final int[] CONFLICTS = {0b1010, 0b1111, 0b0010, 0b0011};

    /** Stands in place of a work-item for the async copies of a group, whose clock is the number of the copy. */
    final int copier;

    final long lastClock;

    private final int itemShift;
    private final int clockShift;
    private final int groupShift;

    Stamps(NdRange range, int points) {
        int itemBits = bitsFor(range.local().product());
        copier = (1 << itemBits) - 1;
        itemShift = KIND_BITS + bitsFor(points);
        clockShift = itemShift + itemBits;
        groupShift = Math.max(Long.SIZE - bitsFor(range.groups(0) * range.groups(1) * range.groups(2)), clockShift);
        lastClock = Math.min((1L << (groupShift - clockShift)) - 1, Integer.MAX_VALUE - 1);
    }

    private static int bitsFor(long greatest) {
        return Long.SIZE - Long.numberOfLeadingZeros(greatest);
    }

    static int kind(long stamp) {
        return (int) stamp & ((1 << KIND_BITS) - 1);
    }

    static boolean conflict(int kind, int other) {
        return (CONFLICTS[kind] >> other & 1) != 0;
    }

    /** Whether both are atomic, and one writes. */
    static boolean areRivalAtomics(int kind, int other) {
        return kind >= ATOMIC_READ && other >= ATOMIC_READ && (kind == ATOMIC_WRITE || other == ATOMIC_WRITE);
    }

    /** Whether all that conflicts with the second kind also conflicts with the first. */
    static boolean covers(int kind, int other) {
        return (CONFLICTS[other] & ~CONFLICTS[kind]) == 0;
    }

    /** A clock that has run out stays at its last value, which every later barrier orders. */
    long moment(long group, long clock) {
        return (group + 1) << groupShift | Math.min(clock, lastClock) << clockShift;
    }

    long stamp(long moment, int item, int point, int kind) {
        return moment | (long) item << itemShift | (long) point << KIND_BITS | kind;
    }

    long group(long stamp) {
        return (stamp >>> groupShift) - 1;
    }

    long clock(long stamp) {
        return (stamp & ((1L << groupShift) - 1)) >>> clockShift;
    }

    int item(long stamp) {
        return (int) (stamp >>> itemShift) & copier;
    }

    int point(long stamp) {
        return (int) ((stamp & ((1L << itemShift) - 1)) >>> KIND_BITS);
    }

    boolean sameItemAndClock(long a, long b) {
        return (a ^ b) >>> itemShift == 0;
    }

    boolean sameGroup(long a, long b) {
        return (a ^ b) >>> groupShift == 0;
    }
}
