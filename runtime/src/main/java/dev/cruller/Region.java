package dev.cruller;

import dev.cruller.backend.launch.Extent;

/**
 * A box of pixels in an image, or of elements in a {@link Window}. The layers of an image array count as its next
 * dimension.
 *
 * @param x the first column
 * @param y the first row
 * @param z the first plane
 * @param width how many columns
 * @param height how many rows
 * @param depth how many planes
 */
public record Region(long x, long y, long z, long width, long height, long depth) {
    /** Refuses a box that is empty or starts below zero. */
    public Region {
        if (x < 0 || y < 0 || z < 0 || width < 1 || height < 1 || depth < 1) {
            throw Calls.invalidValue("a region must start at zero or above and have sizes of 1 or more, not start at "
                    + new Extent(x, y, z) + " with size " + new Extent(width, height, depth));
        }
    }

    /** A rectangle in the first plane. */
    public static Region of(long x, long y, long width, long height) {
        return new Region(x, y, 0, width, height, 1);
    }

    Extent origin() {
        return new Extent(x, y, z);
    }

    Extent size() {
        return new Extent(width, height, depth);
    }

    /** Whether this region lies inside a box of that size at the origin. */
    boolean fits(Extent box) {
        return width <= box.x() - x && height <= box.y() - y && depth <= box.z() - z;
    }
}
