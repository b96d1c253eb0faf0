package dev.cruller.backend.exec;

import dev.cruller.backend.check.Barriers;
import dev.cruller.backend.lower.Regions;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Runs a work-group whose work-items may stop at different barriers. In each round it lets go, in every sub-group,
 * those that can go on without the others; if there are none anywhere, those at work-group barriers. Work-items that
 * have ended hold nobody up.
 */
final class Scheduler {
    private final Frame frame;
    private final List<Detail.Barrier> waits;
    /** The first of the values that work-items keep are {@link Regions#STATE} and {@link Regions#ACTIVE}. */
    private final int[] state;

    private final long[] active;
    private final int subGroupSize;
    private final int[] slotOf;
    private final BitSet ready = new BitSet();

    Scheduler(Frame frame) {
        this.frame = frame;
        waits = frame.executable.kernel().regions().waits();
        state = frame.itemInts;
        active = frame.itemLongs;
        subGroupSize = frame.invocation.launch.subGroupSize();
        slotOf = new int[frame.slots];
    }

    void runGroup() {
        int items = frame.width * frame.height * frame.depth;
        Arrays.fill(state, 0, frame.slots, Regions.DONE);
        for (int item = 0; item < items; item++) {
            slotOf[item] = item / frame.width * frame.pitch + item % frame.width;
            state[slotOf[item]] = 0;
        }
        ready.set(0);
        while (!ready.isEmpty()) {
            for (int region = ready.nextSetBit(0); region >= 0; region = ready.nextSetBit(region + 1)) {
                GroupRunner.runRegion(frame, frame.executable.code(), region);
            }
            ready.clear();
            for (int first = 0; first < items; first += subGroupSize) {
                releaseInSubGroup(first, Math.min(first + subGroupSize, items));
            }
            if (ready.isEmpty()) {
                releaseAll(items);
            }
        }
    }

    private void releaseInSubGroup(int first, int end) {
        int chosen = 0;
        for (int item = first; item < end; item++) {
            int region = ~state[slotOf[item]];
            if (region != 0 && waits.get(region) == Detail.Barrier.YIELD) {
                release(item);
            } else if (region == 0) {
                continue;
            }
            if (chosen == 0 || precedes(region, chosen)) {
                chosen = region;
            }
        }
        Detail.Barrier kind = waits.get(chosen);
        if (kind != Detail.Barrier.SUB_GROUP && kind != Detail.Barrier.ACTIVE) {
            return;
        }
        tellMonitor(chosen, first, end);
        long members = 0;
        for (int item = first; item < end; item++) {
            members |= state[slotOf[item]] == ~chosen ? 1L << (item - first) : 0;
        }
        for (int item = first; item < end; item++) {
            if (state[slotOf[item]] == ~chosen) {
                active[slotOf[item]] = members;
                release(item);
            }
        }
    }

    /** Those who wait for fewer others go first, and among equals those who are further back in the source. */
    private boolean precedes(int region, int other) {
        int order = waits.get(region).compareTo(waits.get(other));
        return order > 0 || (order == 0 && region < other);
    }

    /** Some of these work-items are about to go on from the barrier before a region. */
    private void tellMonitor(int region, int first, int end) {
        Regions regions = frame.executable.kernel().regions();
        if (frame.monitor == null || waits.get(region) == Detail.Barrier.ACTIVE) {
            return;
        }
        Barriers barriers = frame.monitor.barriers();
        Instruction barrier = regions.barrierBefore(region);
        int present = first;
        int absent = -1;
        for (int item = end - 1; item >= first; item--) {
            if (state[slotOf[item]] == ~region) {
                present = item;
            } else {
                absent = item;
            }
        }
        if (absent >= 0) {
            int other = ~state[slotOf[absent]];
            barriers.diverge(barrier, present, absent, other == 0 ? null : regions.barrierBefore(other));
        }
        if (waits.get(region) == Detail.Barrier.WORK_GROUP) {
            barriers.pass(barrier);
        } else {
            barriers.passInSubGroup(barrier, first, end);
        }
    }

    private void releaseAll(int items) {
        for (int item = 0; item < items; item++) {
            if (state[slotOf[item]] != Regions.DONE) {
                tellMonitor(~state[slotOf[item]], 0, items);
                break;
            }
        }
        for (int item = 0; item < items; item++) {
            if (state[slotOf[item]] != Regions.DONE) {
                int members = Math.min(subGroupSize, items - item / subGroupSize * subGroupSize);
                active[slotOf[item]] = -1L >>> -members;
                release(item);
            }
        }
    }

    private void release(int item) {
        state[slotOf[item]] = ~state[slotOf[item]];
        ready.set(state[slotOf[item]]);
    }
}
