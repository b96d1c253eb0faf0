package dev.cruller.backend.check;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import org.jspecify.annotations.Nullable;

/** Takes note of the barriers that a group passes, and reports those that only a part of it reached. */
public final class Barriers {
    private static final int ALL_FLAGS = -1;

    private final CheckedGroup group;
    private final HappensBefore ordering;
    private final ImageAccesses images;

    Barriers(CheckedGroup group, HappensBefore ordering, ImageAccesses images) {
        this.images = images;
        this.group = group;
        this.ordering = ordering;
    }

    /** The whole group has reached a barrier. */
    public void pass(Instruction barrier) {
        if (barrier.detail() == Detail.Barrier.WORK_GROUP) {
            ordering.passGroupBarrier(flags(barrier));
            images.passGroupBarrier(flags(barrier));
            return;
        }
        for (int first = 0; first < group.items && flags(barrier) != 0; first += group.subGroupSize) {
            passInSubGroup(barrier, first, Math.min(first + group.subGroupSize, group.items));
        }
    }

    public void passInSubGroup(Instruction barrier, int first, int end) {
        ordering.passSubGroupBarrier(flags(barrier), first, end);
        for (int item = first; item < end; item++) {
            images.fence(item, flags(barrier));
        }
    }

    private static int flags(Instruction barrier) {
        return barrier.operand(0) instanceof Constant flags ? (int) flags.bits() : ALL_FLAGS;
    }

    /**
     * A work-item goes on from a barrier without another that should have come too.
     *
     * @param elsewhere the barrier where the other one waits, or null if it has ended
     */
    public void diverge(Instruction barrier, int item, int other, @Nullable Instruction elsewhere) {
        if (!group.checked.plan.has(Check.DIVERGENCE)) {
            return;
        }
        Extent absent = group.workItem(other);
        String whole = barrier.detail() == Detail.Barrier.WORK_GROUP ? "work-group" : "sub-group";
        String description = "waits for its " + whole + " at a barrier that work-item " + absent
                + (elsewhere == null ? " ends without reaching" : " does not reach");
        Violation.Related related = elsewhere == null
                ? null
                : new Violation.Related(
                        elsewhere.location(),
                        absent,
                        "work-item " + absent + " waits here"
                                + (elsewhere
                                                .location()
                                                .withoutCalls()
                                                .equals(barrier.location().withoutCalls())
                                        ? " too, but by way of another call"
                                        : " instead"));
        group.checked.report(Check.DIVERGENCE, barrier.location(), group.workItem(item), "", description, related);
    }
}
