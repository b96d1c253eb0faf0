package dev.cruller.backend.check;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import dev.cruller.ir.Location;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/** The work-group that a monitor is watching, and the way to report what its work-items do. */
final class CheckedGroup {
    final CheckedLaunch checked;
    final int subGroupSize;

    /** The most work-items that any group of the launch has. */
    final int capacity;

    /** The points of the calls under way that were not inlined, outermost first. */
    final IntArrayList calls = new IntArrayList(0);

    long id;
    int items;

    /** Spares a kernel that goes wrong a million times a million messages. */
    private final LongSet seen = new LongOpenHashSet(0);

    CheckedGroup(CheckedLaunch checked) {
        this.checked = checked;
        subGroupSize = checked.launch.subGroupSize();
        capacity = (int) checked.launch.range().local().product();
    }

    SourcePoint point(int number) {
        return checked.plan.point(number);
    }

    /** Where a point is, with all the calls that led there. */
    Location location(int point) {
        return withCalls(point(point).location());
    }

    Location withCalls(Location inlined) {
        Location location = inlined;
        for (int i = calls.size() - 1; i >= 0; i--) {
            SourcePoint call = point(calls.getInt(i));
            location = location.inlinedAt(new Location.Call(call.text(), call.location()));
        }
        return location;
    }

    Extent workItem(int item) {
        return checked.workItem(id, item);
    }

    /** Whether a check is on, and has not yet found anything at this pair of points. */
    boolean isNew(Check check, int point, int other) {
        return seen.add((long) point << 36 | (long) other << 8 | check.ordinal())
                && (checked.plan.has(check) || (check == Check.RACES && checked.plan.has(Check.EQUAL_WRITES)));
    }

    void report(
            Check check, int point, int item, String object, String description, Violation.@Nullable Related related) {
        checked.report(check, location(point), workItem(item), object, description, related);
    }
}
