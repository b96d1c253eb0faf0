package dev.cruller.backend.exec;

import dev.cruller.ir.Space;
import java.lang.foreign.MemorySegment;

/**
 * The memory of one object, as a frame sees it.
 *
 * @param size the bytes that a work-item may access
 * @param stride the distance between the copies of a private object; zero for a shared one
 * @param column the size of the elements of a private object whose lanes are interleaved; zero otherwise
 */
record PlacedObject(String name, Space space, MemorySegment segment, long size, long stride, int column) {
    static PlacedObject shared(String name, Space space, MemorySegment segment) {
        return new PlacedObject(name, space, segment, segment.byteSize(), 0, 0);
    }

    boolean holds(long offset, long length) {
        return offset >= 0 && length >= 0 && offset <= size - length;
    }

    /** Where a byte of a work-item's copy lies in the segment. */
    long position(long offset, int firstSlot, int lane, int lanes) {
        return column == 0
                ? (firstSlot + lane) * stride + offset
                : firstSlot * stride + (offset / column * lanes + lane) * column + offset % column;
    }
}
