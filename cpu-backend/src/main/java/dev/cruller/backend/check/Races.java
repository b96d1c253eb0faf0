package dev.cruller.backend.check;

import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;

/** Compares each access with the earlier ones that the same cells remember, and records it for later ones. */
final class Races {
    private final Group group;
    private final Ordering ordering;
    private final Stamps stamps;
    private final boolean excusesEqualWrites;

    Races(Group group, Ordering ordering) {
        this.group = group;
        this.ordering = ordering;
        stamps = group.watch.stamps;
        excusesEqualWrites = !group.watch.plan.has(Check.EQUAL_WRITES);
    }

    /** An access whose values do not matter. */
    void access(int point, int item, Watched object, long offset, long size, int kind) {
        long stamp = ordering.stamp(item, point, kind);
        for (long at = offset, end = offset + size; at < end; ) {
            Page page = object.page(at);
            int start = object.placeInPage(at);
            int length = (int) Math.min(end - at, Page.SIZE - start);
            if (kind == Stamps.WRITE || object.isLocal || !page.isSaturated(start, length, kind, stamps)) {
                object.lock(page);
                try {
                    visit(page, start, length, stamp, item, object, at, false);
                } finally {
                    object.unlock(page);
                }
            }
            at += length;
        }
    }

    /**
     * A plain write of one element. The value goes to memory right here, under the lock, so that whoever finds this
     * stamp also finds the value to compare with.
     */
    void write(int point, int item, Watched object, long offset, int size, long bits) {
        int start = object.placeInPage(offset);
        if (start + size > Page.SIZE) {
            for (int i = 0; i < size; i++) {
                write(point, item, object, offset + i, 1, bits >> (Byte.SIZE * i));
            }
            return;
        }
        long stamp = ordering.stamp(item, point, Stamps.WRITE);
        Page page = object.page(offset);
        object.lock(page);
        try {
            boolean equal = excusesEqualWrites && object.replace(offset, size, bits);
            visit(page, start, size, stamp, item, object, offset, equal);
        } finally {
            object.unlock(page);
        }
    }

    private void visit(
            Page page, int start, int length, long stamp, int item, Watched object, long offset, boolean equal) {
        int shift = page.fit(start, length);
        for (int at = start; at < start + length; at += 1 << shift) {
            int cell = at >> shift;
            long only = page.get(0, cell);
            if (page.slots() == 1 && (only == 0 || (object.isLocal && ordering.isPast(only, stamp, Fenced.LOCAL)))) {
                page.set(0, cell, stamp);
            } else if (compare(page, cell, stamp, item, object, offset + at - start, equal)) {
                record(page, cell, stamp);
            }
        }
    }

    /** Reports races, frees the slots of accesses that the new one stands in for, and says if it must be recorded. */
    private boolean compare(Page page, int cell, long stamp, int item, Watched object, long offset, boolean equal) {
        int kind = Stamps.kind(stamp);
        boolean needed = true;
        for (int slot = 0; slot < page.slots(); slot++) {
            long earlier = page.get(slot, cell);
            int earlierKind = Stamps.kind(earlier);
            if (earlier == 0) {
                continue;
            }
            boolean past = ordering.isPast(earlier, stamp, object.memory);
            if (past || ordering.precedes(earlier, stamp, item, object.memory)) {
                if (Stamps.covers(kind, earlierKind) || (past && object.isLocal)) {
                    page.set(slot, cell, 0);
                } else if (stamps.sameItemAndClock(earlier, stamp) && Stamps.covers(earlierKind, kind)) {
                    needed = false;
                }
            } else if (Stamps.conflict(kind, earlierKind) && !(equal && earlierKind == Stamps.WRITE)) {
                report(stamp, item, earlier, object, offset);
            }
        }
        return needed;
    }

    /** Two accesses of a kind that are far apart stand for any number, since hardly anything is ordered after both. */
    private void record(Page page, int cell, long stamp) {
        int free = Page.SLOTS - 1;
        long peer = 0;
        for (int slot = Page.SLOTS - 1; slot >= 0; slot--) {
            long earlier = page.get(slot, cell);
            if (earlier == 0) {
                free = slot;
            } else if (Stamps.kind(earlier) == Stamps.kind(stamp) && peer == 0) {
                peer = earlier;
            } else if (Stamps.kind(earlier) == Stamps.kind(stamp)) {
                if (ordering.distance(peer, stamp) > ordering.distance(peer, earlier)) {
                    page.set(slot, cell, stamp);
                }
                return;
            }
        }
        page.set(free, cell, stamp);
    }

    private void report(long stamp, int item, long earlier, Watched object, long offset) {
        int point = stamps.point(stamp);
        if (!group.isNew(Check.DATA_RACE, point, stamps.point(earlier))) {
            return;
        }
        Point other = group.point(stamps.point(earlier));
        boolean copied = stamps.item(earlier) == stamps.copier;
        boolean copying = stamps.item(stamp) == stamps.copier;
        boolean apart = !stamps.sameGroup(stamp, earlier);
        Extent workItem = group.watch.workItem(stamps.group(earlier), copied ? 0 : stamps.item(earlier));
        String who = copied
                ? apart ? "an async copy of the work-group of work-item " + workItem : "an async copy"
                : "work-item " + workItem + (apart ? " of another work-group" : "");
        String lack = apart
                ? ""
                : copied ? ", and has not been waited for" : ", with no barrier for " + object.fenceName() + " between";
        group.report(
                Check.DATA_RACE,
                point,
                item,
                object.name,
                group.point(point).text() + " " + object.describe(offset) + (copying ? " by an async copy" : "")
                        + " in a data race",
                new Violation.Related(
                        other.location(),
                        copied && !apart ? null : workItem,
                        who + " " + other.text() + " the same place" + lack));
    }
}
