package dev.cruller.backend.check;

import org.jspecify.annotations.Nullable;

/** Says whether an earlier access happens before what a work-item of the current group does now. */
final class HappensBefore {
    private final CheckedGroup group;
    private final Stamps stamps;
    private final Clocks clocks;

    /** These two are made when a kernel first needs them. */
    private @Nullable AtomicOrdering atomics;

    private @Nullable AsyncCopies copies;

    HappensBefore(CheckedGroup group) {
        this.group = group;
        stamps = group.checked.stamps;
        clocks = new Clocks(group);
    }

    AtomicOrdering atomics() {
        if (atomics == null) {
            atomics = new AtomicOrdering(group, clocks);
        }
        return atomics;
    }

    AsyncCopies copies() {
        if (copies == null) {
            copies = new AsyncCopies(group);
        }
        return copies;
    }

    void startGroup() {
        clocks.startGroup();
        if (atomics != null) {
            atomics.startGroup();
        }
    }

    void endGroup() {
        if (copies != null) {
            copies.endGroup();
        }
    }

    void passGroupBarrier(int flags) {
        if (copies != null) {
            copies.settle();
        }
        if (flags != 0) {
            clocks.passGroupBarrier(flags);
            share(0, group.items);
        }
    }

    void passSubGroupBarrier(int flags, int first, int end) {
        if (flags != 0) {
            clocks.passSubGroupBarrier(flags, first, end);
            share(first, end);
        }
    }

    private void share(int first, int end) {
        if (atomics != null) {
            atomics.share(first, end);
        }
    }

    long stamp(int item, int point, int kind) {
        int copy = copies == null ? 0 : copies.current(item);
        return copy == 0
                ? stamps.stamp(clocks.moment(item), item, point, kind)
                : stamps.stamp(stamps.moment(group.id, copy), stamps.copier, point, kind);
    }

    /** Whether an access is ordered before all that the current group does from now on. */
    boolean isPast(long earlier, long now, FencedMemory memory) {
        if (!stamps.sameGroup(earlier, now)) {
            // The memory is the same, but each group has its own local objects.
            return memory == FencedMemory.LOCAL;
        }
        return stamps.item(earlier) == stamps.copier
                ? copies().isComplete(stamps.clock(earlier))
                : stamps.clock(earlier) < clocks.passed(memory);
    }

    /** Whether an access that is not {@link #isPast past} is ordered before this one of a work-item. */
    boolean precedes(long earlier, long now, int item, FencedMemory memory) {
        if (stamps.sameGroup(earlier, now)) {
            int other = stamps.item(earlier);
            if (other == stamps.copier || stamps.item(now) == stamps.copier) {
                return other == stamps.copier ? stamps.sameItemAndClock(earlier, now) : group.items == 1;
            }
            if (other == item || (stamps.clock(earlier) < clocks.passed(memory, item) && inOneSubGroup(item, other))) {
                return true;
            }
        }
        return atomics != null && atomics.orders(earlier, item, memory);
    }

    /** The larger it is, the less likely that whatever orders one of two accesses also orders the other. */
    int distance(long a, long b) {
        return !stamps.sameGroup(a, b) ? 2 : inOneSubGroup(stamps.item(a), stamps.item(b)) ? 0 : 1;
    }

    private boolean inOneSubGroup(int item, int other) {
        return (item ^ other) < group.subGroupSize;
    }
}
