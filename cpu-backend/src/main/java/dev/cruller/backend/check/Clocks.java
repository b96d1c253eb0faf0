package dev.cruller.backend.check;

import java.util.Arrays;

/**
 * The logical time of a group's work-items. An access bears its work-item's clock, and a barrier moves all clocks past
 * those of all accesses so far.
 */
final class Clocks {
    private final CheckedGroup group;
    private final Stamps stamps;
    private final long[] groupPassed = new long[FencedMemory.ALL.size()];

    /** The clocks that are ahead of the common one. Most kernels never need these two arrays. */
    private long[] own = {};

    private long[][] subGroupPassed = {};
    private boolean apart;
    private long common;
    private long highest;
    private long commonMoment;

    Clocks(CheckedGroup group) {
        this.group = group;
        stamps = group.checked.stamps;
    }

    void startGroup() {
        if (apart) {
            Arrays.fill(own, 0);
            for (long[] passed : subGroupPassed) {
                Arrays.fill(passed, 0);
            }
        }
        apart = false;
        Arrays.fill(groupPassed, 0);
        moveAllTo(0);
    }

    private void moveAllTo(long clock) {
        common = clock;
        highest = clock;
        commonMoment = stamps.moment(group.id, clock);
    }

    private void part() {
        if (own.length == 0) {
            own = new long[group.capacity];
            subGroupPassed = new long[FencedMemory.ALL.size()][Math.ceilDiv(group.capacity, group.subGroupSize)];
        }
        apart = true;
    }

    /** The group and the clock of a work-item, as {@link Stamps} packs them. */
    long moment(int item) {
        return apart ? stamps.moment(group.id, Math.max(common, own[item])) : commonMoment;
    }

    /** Moves a work-item's clock past its accesses so far, and gives it. */
    long tick(int item) {
        part();
        own[item] = Math.max(common, own[item]) + 1;
        highest = Math.max(highest, own[item]);
        return own[item];
    }

    void passGroupBarrier(int flags) {
        moveAllTo(highest + 1);
        for (FencedMemory memory : FencedMemory.ALL) {
            if (memory.isIn(flags)) {
                groupPassed[memory.ordinal()] = common;
            }
        }
    }

    void passSubGroupBarrier(int flags, int first, int end) {
        part();
        long clock = common;
        for (int item = first; item < end; item++) {
            clock = Math.max(clock, own[item]);
        }
        Arrays.fill(own, first, end, ++clock);
        highest = Math.max(highest, clock);
        for (FencedMemory memory : FencedMemory.ALL) {
            if (memory.isIn(flags)) {
                subGroupPassed[memory.ordinal()][first / group.subGroupSize] = clock;
            }
        }
    }

    /** A barrier orders the accesses of the whole group whose clocks are below this. */
    long passed(FencedMemory memory) {
        return groupPassed[memory.ordinal()];
    }

    /** The same for the accesses of a work-item's sub-group. */
    long passed(FencedMemory memory, int item) {
        return apart
                ? Math.max(passed(memory), subGroupPassed[memory.ordinal()][item / group.subGroupSize])
                : passed(memory);
    }
}
