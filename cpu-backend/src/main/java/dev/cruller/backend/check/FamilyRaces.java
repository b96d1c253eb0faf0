package dev.cruller.backend.check;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.FamilyHistory.Deed;
import dev.cruller.backend.launch.FamilyHistory.Member;
import dev.cruller.backend.launch.FamilyHistory.Rival;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Precedence;
import dev.cruller.backend.launch.Violation;
import dev.cruller.findings.Check;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares one thread's accesses of global memory with those of the kernel's parent, and of others that kernels enqueued. */
final class FamilyRaces {
    private final CheckedGroup group;
    private final FamilyHistory history;
    private final boolean excusesEqualWrites;
    /** The latest at each point, which all accesses share until the time moves on. */
    private final @Nullable Deed[] deeds;

    private final Set<List<Object>> reported = new HashSet<>();

    FamilyRaces(CheckedGroup group, FamilyHistory history) {
        this.group = group;
        this.history = history;
        excusesEqualWrites = !group.checked.plan.has(Check.EQUAL_WRITES);
        deeds = new Deed[group.checked.plan.pointCount()];
    }

    /** A plain write of one element, which is yet to reach the memory. */
    void write(int point, int item, CheckedObject object, MemorySegment memory, long offset, int size, long bits) {
        if (!object.isLocal) {
            boolean isEqual = excusesEqualWrites;
            for (int i = 0; i < size && isEqual; i++) {
                isEqual = memory.get(ValueLayout.JAVA_BYTE, offset + i) == (byte) (bits >> (Byte.SIZE * i));
            }
            compare(point, item, object, offset, size, Stamps.WRITE, isEqual);
        }
    }

    void access(int point, int item, CheckedObject object, long offset, long size, int kind) {
        if (!object.isLocal) {
            compare(point, item, object, offset, size, kind, false);
        }
    }

    private void compare(int point, int item, CheckedObject object, long offset, long size, int kind, boolean isEqual) {
        Deed deed = deed(point, kind);
        if (history.access(deed, Precedence.rank(group.id, item), object.address + offset, size, isEqual)
                        instanceof Rival rival
                && reported.add(List.of(point, rival.deed().location()))) {
            Member other = rival.deed().member();
            Extent workItem = other.range()
                    .workItem(rival.rank() / NdRange.MAX_GROUP_SIZE, (int) (rival.rank() % NdRange.MAX_GROUP_SIZE));
            String origin = other.enqueuedAt().isKnown()
                    ? ", enqueued at line " + other.enqueuedAt().line() + ","
                    : "";
            group.report(
                    Check.RACES,
                    point,
                    item,
                    object.name,
                    deed.verb() + " " + object.describe(rival.address() - object.address) + " in a data race",
                    new Violation.Related(
                            rival.deed().location(),
                            workItem,
                            "work-item " + workItem + " of kernel " + other.kernel() + origin + " "
                                    + rival.deed().verb() + " the same place, and no flag or event orders the two"));
        }
    }

    private Deed deed(int point, int kind) {
        boolean writes = kind == Stamps.WRITE || kind == Stamps.ATOMIC_WRITE;
        boolean isAtomic = kind == Stamps.ATOMIC_READ || kind == Stamps.ATOMIC_WRITE;
        long time = history.time();
        Deed deed = deeds[point];
        if (deed == null || deed.time() != time || deed.writes() != writes || deed.isAtomic() != isAtomic) {
            SourcePoint source = group.point(point);
            deed = new Deed(
                    history.member(), time, source.location(), source.text(), writes, isAtomic, history.mayHandOver());
            deeds[point] = deed;
        }
        return deed;
    }
}
