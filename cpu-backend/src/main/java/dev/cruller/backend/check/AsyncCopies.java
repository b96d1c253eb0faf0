package dev.cruller.backend.check;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The async copies of a group. Each work-item does its share of a copy at once, but a program may count on it only
 * after the wait. The nth copy of each work-item must be the same one.
 */
final class AsyncCopies {
    private static final class Copy {
        final int point;
        final int item;
        final long[] arguments;
        final long event;
        final BitSet started = new BitSet();
        final BitSet waiting = new BitSet();

        Copy(int point, int item, long[] arguments, long event) {
            this.point = point;
            this.item = item;
            this.arguments = arguments;
            this.event = event;
        }
    }

    private record Wait(int point, int item) {}

    private final CheckedGroup group;
    private final Map<Integer, Copy> pending = new LinkedHashMap<>();
    private final int[] started;

    /** For each work-item, the number of the copy that it is doing its share of, or zero. */
    private final int[] current;

    private int latest;

    /** The first wait since the last barrier for an event that no copy made. */
    private @Nullable Wait strayWait;

    AsyncCopies(CheckedGroup group) {
        this.group = group;
        started = new int[group.capacity];
        current = new int[group.capacity];
    }

    /** Gives the copy's event, which is the given one unless that is zero. */
    long start(int point, int item, long event, long stride, long[] arguments) {
        if (stride == 0 && group.isNew(Check.GROUPS, point, point)) {
            group.report(Check.GROUPS, point, item, "", "gives an async copy a stride of 0", null);
        }
        int number = ++started[item];
        current[item] = number;
        latest = Math.max(latest, number);
        Copy copy = pending.computeIfAbsent(number, _ -> new Copy(point, item, arguments, event == 0 ? number : event));
        copy.started.set(item);
        if (copy.point != point) {
            report(
                    point,
                    item,
                    "starts an async copy that is not the one that its work-group is at",
                    copy,
                    "starts this one");
        } else if (!Arrays.equals(copy.arguments, arguments)) {
            report(
                    point,
                    item,
                    "gives an async copy other arguments than its work-group",
                    copy,
                    "gives the first ones");
        }
        return copy.event;
    }

    void end(int item) {
        current[item] = 0;
    }

    int current(int item) {
        return current[item];
    }

    void await(int point, int item, long event) {
        for (Copy copy : pending.values()) {
            if (copy.event == event) {
                copy.waiting.set(item);
            }
        }
        if ((event <= 0 || event > latest) && strayWait == null) {
            strayWait = new Wait(point, item);
        }
    }

    boolean isComplete(long number) {
        return number == group.checked.stamps.lastClock || !pending.containsKey((int) number);
    }

    /** At a barrier, which a wait ends in, all work-items must have started and waited for the same copies. */
    void settle() {
        if (strayWait != null) {
            reportStray(strayWait);
            strayWait = null;
        }
        if (!pending.isEmpty()) {
            for (Copy copy : pending.values()) {
                requireAll(copy, copy.started, "starts an async copy that work-item %s does not reach");
                requireAll(copy, copy.waiting, "waits for an async copy that work-item %s does not wait for");
            }
            pending.values().removeIf(copy -> !copy.waiting.isEmpty());
            Arrays.fill(started, latest);
        }
    }

    /** A copy that only some work-items start, or an event that nobody set, is the cause and has its own finding. */
    private void reportStray(Wait wait) {
        if (pending.values().stream().allMatch(copy -> copy.started.cardinality() == group.items)
                && group.isNew(Check.GROUPS, wait.point(), wait.point())
                && !group.checked.hasReported(
                        Check.UNSET, group.point(wait.point()).location())) {
            group.report(
                    Check.GROUPS, wait.point(), wait.item(), "", "waits for an event that no async copy made", null);
        }
    }

    void endGroup() {
        settle();
        for (Copy copy : pending.values()) {
            report(copy.point, copy.item, "starts an async copy that is never waited for", null, "");
        }
        pending.clear();
        Arrays.fill(started, 0);
        latest = 0;
    }

    private void requireAll(Copy copy, BitSet members, String description) {
        int missing = members.nextClearBit(0);
        if (!members.isEmpty() && missing < group.items) {
            report(
                    copy.point,
                    members.nextSetBit(0),
                    description.replace("%s", group.workItem(missing).toString()),
                    null,
                    "");
        }
    }

    private void report(int point, int item, String description, @Nullable Copy other, String deed) {
        if (group.isNew(Check.DIVERGENCE, point, other == null ? point : other.point)) {
            Violation.Related related = null;
            if (other != null) {
                Extent workItem = group.workItem(other.item);
                related = new Violation.Related(
                        group.point(other.point).location(), workItem, "work-item " + workItem + " " + deed);
            }
            group.report(Check.DIVERGENCE, point, item, "", description, related);
        }
    }
}
