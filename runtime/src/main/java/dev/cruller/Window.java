package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.api.Placement;

/**
 * A rectangle or box of a buffer that is laid out in rows and planes, such as a block of a matrix.
 *
 * @param <A> the array type that carries its elements
 * @param buffer the whole
 * @param rowLength the elements in a row of the whole
 * @param rows the rows in a plane of the whole
 * @param region the part
 */
public record Window<A>(Buffer<A> buffer, long rowLength, long rows, Region region) {
    /** Refuses a region that does not lie inside the buffer. */
    public Window {
        if (rowLength < 1
                || rows < 1
                || !region.fits(new Extent(rowLength, rows, buffer.length() / rowLength / rows))) {
            throw Calls.invalidValue(
                    region + " lies outside a " + buffer + " in planes of " + rows + " rows of " + rowLength);
        }
    }

    /** A rectangle of a buffer that is one plane. */
    public static <A> Window<A> of(Buffer<A> buffer, long rowLength, Region region) {
        return new Window<>(buffer, rowLength, buffer.length() / Math.max(1, rowLength), region);
    }

    Placement placement() {
        long element = buffer.type().byteSize();
        Extent origin = new Extent(buffer.byteOffset() + region.x() * element, region.y(), region.z());
        return new Placement(origin, rowLength * element, rows * rowLength * element);
    }

    /** The size, with the width in bytes. */
    Extent byteExtent() {
        return new Extent(region.width() * buffer.type().byteSize(), region.height(), region.depth());
    }
}
