package dev.cruller.backend.check;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;

/** Compares each access with the earlier ones that the same cells remember, and records it for later ones. */
final class Races {
    private final CheckedGroup group;
    private final HappensBefore ordering;
    private final Stamps stamps;
    private final boolean excusesEqualWrites;
    private final boolean comparesScopes;

    /** If so, each write reaches memory before another work-item of the group has a hook. */
    private final boolean isScalarCode;

    Races(CheckedGroup group, HappensBefore ordering, boolean isScalarCode) {
        this.isScalarCode = isScalarCode;
        this.group = group;
        this.ordering = ordering;
        stamps = group.checked.stamps;
        excusesEqualWrites = !group.checked.plan.has(Check.EQUAL_WRITES);
        comparesScopes = group.checked.plan.hasNarrowAtomics();
    }

    /** An access whose values do not matter. */
    void access(int point, int item, CheckedObject object, long offset, long size, int kind) {
        long stamp = ordering.stamp(item, point, kind);
        if (!object.isLocal || !recordAlone(stamp, object, offset, size)) {
            visitAll(stamp, item, object, offset, size);
        }
    }

    /** Deals with most accesses to local memory: those to one cell whose only stamp lies before a barrier. */
    private boolean recordAlone(long stamp, CheckedObject object, long offset, long size) {
        StampPage page = object.page(offset);
        int cell = page.loneCell(object.placeInPage(offset), size);
        if (cell < 0) {
            return false;
        }
        long only = page.get(0, cell);
        if (only != 0 && !ordering.isPast(only, stamp, FencedMemory.LOCAL)) {
            return false;
        }
        page.set(0, cell, stamp);
        return true;
    }

    private void visitAll(long stamp, int item, CheckedObject object, long offset, long size) {
        int kind = Stamps.kind(stamp);
        for (long at = offset, end = offset + size; at < end; ) {
            StampPage page = object.page(at);
            int start = object.placeInPage(at);
            int length = (int) Math.min(end - at, StampPage.SIZE - start);
            if (kind == Stamps.WRITE
                    || object.isLocal
                    || comparesScopes
                    || !page.isSaturated(start, length, kind, stamps)) {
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
    void write(int point, int item, CheckedObject object, long offset, int size, long bits) {
        long stamp = ordering.stamp(item, point, Stamps.WRITE);
        if (!object.isLocal || !recordAlone(stamp, object, offset, size)) {
            replace(stamp, item, object, offset, size, bits);
        } else if (!isScalarCode && excusesEqualWrites) {
            object.replace(offset, size, bits);
        }
    }

    private void replace(long stamp, int item, CheckedObject object, long offset, int size, long bits) {
        int start = object.placeInPage(offset);
        if (start + size > StampPage.SIZE) {
            for (int i = 0; i < size; i++) {
                replace(stamp, item, object, offset + i, 1, bits >> (Byte.SIZE * i));
            }
            return;
        }
        StampPage page = object.page(offset);
        object.lock(page);
        try {
            boolean equal = excusesEqualWrites && object.replace(offset, size, bits);
            visit(page, start, size, stamp, item, object, offset, equal);
        } finally {
            object.unlock(page);
        }
    }

    private void visit(
            StampPage page,
            int start,
            int length,
            long stamp,
            int item,
            CheckedObject object,
            long offset,
            boolean equal) {
        int shift = page.fit(start, length);
        for (int at = start; at < start + length; at += 1 << shift) {
            int cell = at >> shift;
            long only = page.get(0, cell);
            if (page.slots() == 1
                    && (only == 0 || (object.isLocal && ordering.isPast(only, stamp, FencedMemory.LOCAL)))) {
                page.set(0, cell, stamp);
            } else if (compare(page, cell, stamp, item, object, offset + at - start, equal)) {
                record(page, cell, stamp);
            }
        }
    }

    /** Reports races, frees the slots of accesses that the new one stands in for, and says if it must be recorded. */
    private boolean compare(
            StampPage page, int cell, long stamp, int item, CheckedObject object, long offset, boolean equal) {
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
            } else if (comparesScopes && Stamps.areRivalAtomics(kind, earlierKind)) {
                compareScopes(stamp, item, earlier, object, offset);
            }
        }
        return needed;
    }

    /** Two accesses of a kind that are far apart stand for any number, since hardly anything is ordered after both. */
    private void record(StampPage page, int cell, long stamp) {
        int free = StampPage.SLOTS - 1;
        long peer = 0;
        for (int slot = StampPage.SLOTS - 1; slot >= 0; slot--) {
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

    /** Two atomics are atomic to each other only if the scope of each holds both work-items. */
    private void compareScopes(long stamp, int item, long earlier, CheckedObject object, long offset) {
        int point = stamps.point(stamp);
        SourcePoint own = group.point(point);
        SourcePoint other = group.point(stamps.point(earlier));
        int distance = ordering.distance(stamp, earlier);
        boolean isOwnFault = AtomicScope.of(own).reach < distance;
        if ((isOwnFault || AtomicScope.of(other).reach < distance)
                && group.isNew(Check.GROUPS, point, stamps.point(earlier))) {
            Extent workItem = group.checked.workItem(stamps.group(earlier), stamps.item(earlier));
            String who = "work-item " + workItem
                    + (distance == 0 ? "" : distance == 1 ? " of another sub-group" : " of another work-group");
            String scope = " with " + AtomicScope.of(isOwnFault ? own : other).spelling();
            group.report(
                    Check.GROUPS,
                    point,
                    item,
                    object.name,
                    own.text() + " " + object.describe(offset)
                            + (isOwnFault
                                    ? scope + ", which does not hold " + who
                                    : ", outside the scope of another atomic"),
                    new Violation.Related(
                            other.location(),
                            workItem,
                            who + " " + other.text() + " the same place" + (isOwnFault ? "" : scope)));
        }
    }

    private void report(long stamp, int item, long earlier, CheckedObject object, long offset) {
        int point = stamps.point(stamp);
        if (!group.isNew(Check.RACES, point, stamps.point(earlier))) {
            return;
        }
        SourcePoint other = group.point(stamps.point(earlier));
        boolean copied = stamps.item(earlier) == stamps.copier;
        boolean copying = stamps.item(stamp) == stamps.copier;
        boolean apart = !stamps.sameGroup(stamp, earlier);
        Extent workItem = group.checked.workItem(stamps.group(earlier), copied ? 0 : stamps.item(earlier));
        String who = copied
                ? apart ? "an async copy of the work-group of work-item " + workItem : "an async copy"
                : "work-item " + workItem + (apart ? " of another work-group" : "");
        String lack = apart
                ? ""
                : copied ? ", and has not been waited for" : ", with no barrier for " + object.fenceName() + " between";
        group.report(
                Check.RACES,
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
