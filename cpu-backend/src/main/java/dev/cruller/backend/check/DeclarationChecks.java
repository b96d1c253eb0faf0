package dev.cruller.backend.check;

import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.findings.Check;
import dev.cruller.findings.FindingText;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;

/** Reports the accesses that lie inside their object, but break what its declaration says. */
public final class DeclarationChecks {
    private final CheckedGroup group;

    DeclarationChecks(CheckedGroup group) {
        this.group = group;
    }

    /** What a device must align an object to. The host aligns a buffer for every type. */
    public static int alignment(Variable object, ObjectTable table, KernelSignature kernel) {
        int index = table.parameterOf(object);
        if (index < 0) {
            return object.linkage() == Linkage.BUILT_IN || object.space() == Space.GENERIC
                    ? Integer.MAX_VALUE
                    : object.alignment();
        }
        KernelParameter parameter = kernel.parameters().get(index);
        boolean isPlacedByDevice = parameter.space() == Space.LOCAL || parameter.kind() == KernelParameter.Kind.VALUE;
        return isPlacedByDevice && parameter.layout() instanceof DataLayout layout
                ? layout.alignment()
                : Integer.MAX_VALUE;
    }

    /** The point's size is the alignment that the access needs. */
    void misaligned(int point, int item, CheckedObject object, long offset) {
        if (object.holds(offset, 1)
                && object.memory != FencedMemory.IMAGE
                && group.isNew(Check.ALIGNMENT, point, point)) {
            group.report(Check.ALIGNMENT, point, item, object.name, needs(point, object, offset), null);
        }
    }

    /** An access that is misaligned wherever its object lies is left to the other check, and one that does not fit to that
     * of bounds. Three components fill three quarters of their alignment. */
    void underaligned(int point, int item, CheckedObject object, long offset) {
        int needed = group.point(point).size();
        if (object.declaredAlignment < needed
                && object.holds(offset, needed * 3L / 4)
                && (offset % needed == 0 || !group.checked.plan.has(Check.ALIGNMENT))
                && group.isNew(Check.DECLARED_ALIGNMENT, point, point)) {
            String description = needs(point, object, offset) + ", but the declaration of " + object.describe()
                    + " promises only " + object.declaredAlignment;
            group.report(Check.DECLARED_ALIGNMENT, point, item, object.name, description, null);
        }
    }

    private String needs(int point, CheckedObject object, long offset) {
        SourcePoint at = group.point(point);
        return at.text() + " " + object.describe(offset) + " as a type that must be aligned to " + at.size() + " bytes";
    }

    /** Takes the offset of the array. An element outside the object is left to the check of its bounds. */
    void indexOutside(int point, int item, CheckedObject object, long offset, long index, Detail.Bounds bounds) {
        boolean runsOn = bounds.mayBeHeader() && index > 0 && object.isInFirstElement(offset);
        if (runsOn
                || Math.abs((double) index) > object.size
                || !object.holds(offset + index * bounds.stride(), bounds.stride())
                || !group.isNew(Check.INNER_BOUNDS, point, point)) {
            return;
        }
        String declared = object.names().array(offset, bounds.length(), bounds.stride());
        String array = declared != null ? declared : bounds.name();
        String side = index < 0 ? "before the start of " : "past the end of ";
        String what = array.isEmpty()
                ? "uses the index " + index + ", " + side + "an array in " + object.describe()
                : "uses " + array + "[" + index + "], " + side + array;
        group.report(
                Check.INNER_BOUNDS,
                point,
                item,
                object.name,
                what + ", which has " + FindingText.counted(bounds.length(), "element"),
                null);
    }
}
