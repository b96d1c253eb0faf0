package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;

/** Rules rectangles in linear memory. */
final class Rectangles {
    private Rectangles() {}

    /** The bytes of a region in a buffer or in host memory, which messages name. */
    static Box locate(MemorySegment whole, Placement place, Extent region, String name) {
        Rules.require(
                region.x() > 0 && region.y() > 0 && region.z() > 0,
                CL_INVALID_VALUE,
                "the region is empty or too large in some dimension");
        try {
            long rowPitch = place.rowPitch() == 0 ? region.x() : place.rowPitch();
            if (rowPitch < region.x()) {
                throw new ClException(CL_INVALID_VALUE, "the row pitch of the " + name + " is less than a row");
            }
            long slice = Math.multiplyExact(rowPitch, region.y());
            long slicePitch = place.slicePitch() == 0 ? slice : place.slicePitch();
            if (slicePitch < slice) {
                throw new ClException(CL_INVALID_VALUE, "the slice pitch of the " + name + " is less than a slice");
            }
            Extent origin = place.origin();
            Rules.require((origin.x() | origin.y() | origin.z()) >= 0, CL_INVALID_VALUE, "the origin is out of bounds");
            long start = Math.addExact(
                    Math.addExact(Math.multiplyExact(origin.z(), slicePitch), Math.multiplyExact(origin.y(), rowPitch)),
                    origin.x());
            MemorySegment bytes = Rules.range(whole, start, Box.span(region, rowPitch, slicePitch), name);
            return new Box(bytes, region, rowPitch, slicePitch);
        } catch (ArithmeticException e) {
            throw new ClException(CL_INVALID_VALUE, "the region is out of the bounds of the " + name, null, e);
        }
    }

    /** As {@link #locate}, with the further rule of the buffer rectangle commands. */
    static Box locateWholeRows(MemorySegment whole, Placement place, Extent region, String name) {
        Box box = locate(whole, place, region, name);
        if (box.slicePitch() % box.rowPitch() != 0) {
            throw new ClException(
                    CL_INVALID_VALUE, "the slice pitch of the " + name + " is not a multiple of its row pitch");
        }
        return box;
    }
}
