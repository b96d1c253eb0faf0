package dev.cruller.runtime.debug.value;

import dev.cruller.ir.DataLayout;
import dev.cruller.ir.DataPart;
import dev.cruller.ir.Space;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * A variable, or the memory behind a kernel's argument.
 *
 * @param name empty for what the user never sees, such as a temporary
 * @param stride the distance between the work-items' copies in the segment; its whole size if they share one
 * @param layout that of a variable, or of an argument's elements
 * @param origin where an argument's element 0 lies; -1 for a variable
 * @param number its object in the running group, or -1 if it lies in global memory
 */
public record MemoryArea(
        String name, Space space, MemorySegment segment, long stride, DataLayout layout, long origin, int number) {
    /** A name in OpenCL C for some bytes, and their type. */
    public record Piece(String name, DataLayout layout) {}

    public boolean isGlobal() {
        return number < 0;
    }

    public boolean holds(long address, long size) {
        long position = address - segment.address();
        return size > 0 && position >= 0 && position < segment.byteSize() && offsetOf(address) <= stride - size;
    }

    /** Where an address lies in a work-item's copy. */
    public long offsetOf(long address) {
        return (address - segment.address()) % stride;
    }

    /** The largest part that some bytes are all of, such as {@code bodies[3].mass}, or a run such as {@code in[8]@4}. */
    public Piece piece(long address, long size) {
        long offset = offsetOf(address);
        DataPart part = origin < 0
                ? new DataPart(name, layout, offset)
                : Objects.requireNonNull(DataPart.element(name, layout, offset - origin));
        while (!part.isCoveredBy(size)) {
            long unit = part.layout().size();
            if (part.offset() == 0 && unit > 0 && size % unit == 0) {
                return new Piece(part.path() + "@" + size / unit, new DataLayout.Array(part.layout(), size / unit));
            }
            part = part.inner(size) instanceof DataPart inner
                    ? inner
                    : new DataPart("((uchar*)&" + part.path() + ")[" + part.offset() + "]", DataLayout.Scalar.UCHAR, 0);
        }
        return new Piece(part.path(), part.layout());
    }
}
