package dev.cruller.backend.check;

import dev.cruller.findings.Check;
import dev.cruller.findings.FindingText;
import dev.cruller.ir.Detail;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/**
 * Compares an argument that must be the same in a group. Where a barrier keeps two calls at one point apart, each call
 * is compared. Otherwise it is the latest that any work-item has made.
 */
final class UniformArguments {
    /** The latest call that a group has begun at a point. */
    private static final class OpenCall {
        int firstItem;
        long value;

        /** For a call of the active work-items: how many have yet to make it. */
        int missing;

        /** For a call of all work-items: how many calls each has made. */
        final int[] made;

        OpenCall(int members) {
            made = new int[members];
        }
    }

    private final CheckedGroup group;
    private final Long2ObjectMap<OpenCall> calls = new Long2ObjectOpenHashMap<>(0);

    UniformArguments(CheckedGroup group) {
        this.group = group;
    }

    void startGroup() {
        calls.clear();
    }

    /** Takes a bit for each active member of the sub-group. The point's text names the argument. */
    void give(int point, int item, Detail.Barrier among, long value, long active) {
        int first = among == Detail.Barrier.WORK_GROUP ? 0 : item - item % group.subGroupSize;
        int members = among == Detail.Barrier.WORK_GROUP ? group.items : group.subGroupSize;
        OpenCall call = calls.computeIfAbsent((long) point << Integer.SIZE | first, _ -> new OpenCall(members));
        int lead;
        if (among == Detail.Barrier.ACTIVE) {
            lead = call.missing == 0 ? 1 : 0;
            call.missing = (lead > 0 ? Long.bitCount(active) : call.missing) - 1;
        } else {
            int latest = call.made[Math.max(call.firstItem - first, 0)];
            lead = ++call.made[item - first] - latest;
        }
        if (lead > 0) {
            call.firstItem = item;
            call.value = value;
        } else if (lead == 0 && value != call.value && group.isNew(Check.GROUPS, point, point)) {
            String whole = among == Detail.Barrier.WORK_GROUP ? "work-group" : "sub-group";
            group.report(
                    Check.GROUPS,
                    point,
                    item,
                    "",
                    describe(group.point(point).text(), value, call) + ", but the whole " + whole
                            + " must give the same",
                    null);
        }
    }

    /** An address differs from run to run, and only its distance from the other says anything. */
    private String describe(String argument, long value, OpenCall call) {
        String other = "work-item " + group.workItem(call.firstItem);
        return argument.equals("address")
                ? "gives the address " + FindingText.counted(Math.abs(value - call.value), "byte")
                        + (value > call.value ? " above" : " below") + " that of " + other
                : "gives the " + argument + " " + value + " where " + other + " gives " + call.value;
    }
}
