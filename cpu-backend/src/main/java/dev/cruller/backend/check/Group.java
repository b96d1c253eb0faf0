package dev.cruller.backend.check;

import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/** The work-group that a monitor is watching, and the way to report what its work-items do. */
final class Group {
    final Watch watch;
    final int subGroupSize;

    /** The most work-items that any group of the launch has. */
    final int capacity;

    long id;
    int items;

    /** Spares a kernel that goes wrong a million times a million messages. */
    private final LongSet seen = new LongOpenHashSet(0);

    Group(Watch watch) {
        this.watch = watch;
        subGroupSize = watch.launch.subGroupSize();
        capacity = (int) watch.launch.range().local().product();
    }

    Point point(int number) {
        return watch.plan.point(number);
    }

    Extent workItem(int item) {
        return watch.workItem(id, item);
    }

    /** Whether a check is on, and has not yet found anything at this pair of points. */
    boolean isNew(Check check, int point, int other) {
        return seen.add((long) point << 36 | (long) other << 4 | check.ordinal())
                && (check == Check.DATA_RACE || watch.plan.has(check));
    }

    void report(
            Check check, int point, int item, String object, String description, Violation.@Nullable Related related) {
        watch.report(check, point(point).location(), workItem(item), object, description, related);
    }
}
