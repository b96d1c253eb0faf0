package dev.cruller.backend.lower;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import java.util.List;

/**
 * A kernel cut at its barriers. Each region runs for all work-items before the next one starts; the first is the
 * kernel's entry.
 *
 * <p>If all work-items of a group surely take the same path from barrier to barrier, a region leaves the number of the
 * next one in {@link #NEXT}. Otherwise the kernel is scheduled: each work-item has its own {@link #STATE}, and a
 * region skips those whose state is not its number.
 *
 * @param waits for each region, the barrier that comes before it
 * @param barriers the instructions of those barriers, from the second region on
 */
public record Regions(
        List<Function> functions, List<Detail.Barrier> waits, List<Instruction> barriers, boolean scheduled) {
    /** The next region, or {@link #DONE}. */
    public static final Detail.Slot NEXT = new Detail.Slot(0, false);
    /** The region that a work-item may run now, the complement of the one it waits for, or {@link #DONE}. */
    public static final Detail.Slot STATE = new Detail.Slot(0, true);
    /** The result of the barrier that a scheduled work-item last passed. */
    public static final Detail.Slot ACTIVE = new Detail.Slot(1, true);

    /** The complement of the entry's number, since nobody waits for the entry. */
    public static final int DONE = ~0;

    static final int FIRST_FREE_SLOT = 2;

    public Instruction barrierBefore(int region) {
        return barriers.get(region - 1);
    }

    /** Whether work-items are in progress at the same time, and so each needs its own private memory. */
    public boolean overlapItems() {
        return functions.size() > 1;
    }
}
