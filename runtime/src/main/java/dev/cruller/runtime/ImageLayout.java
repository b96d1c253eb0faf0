package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;

import dev.cruller.backend.launch.Extent;

/**
 * The type, size and layout of an image. Extents that its type lacks are 1. Pitches are in bytes and never zero, and
 * the layers of any array lie a slice pitch apart.
 */
public record ImageLayout(int type, long width, long height, long depth, long layers, long rowPitch, long slicePitch) {
    public static boolean isType(int type) {
        return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
    }

    public static boolean hasHeight(int type) {
        return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D;
    }

    public static boolean isArray(int type) {
        return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    }

    /** Whether the host sees a slice pitch. */
    public static boolean hasSlices(int type) {
        return isArray(type) || type == CL_MEM_OBJECT_IMAGE3D;
    }

    public static ImageLayout plane(long width, long height, long rowPitch) {
        return new ImageLayout(CL_MEM_OBJECT_IMAGE2D, width, height, 1, 1, rowPitch, rowPitch * height);
    }

    public long size() {
        return slicePitch * depth * layers;
    }

    /** The bytes from the first texel to the last. */
    public long span(ClImageFormat format) {
        return size() - slicePitch + (height - 1) * rowPitch + width * format.elementSize();
    }

    /** The region of the whole image: the layers of an array are its last coordinate. */
    public Extent extent() {
        return type == CL_MEM_OBJECT_IMAGE1D_ARRAY
                ? new Extent(width, layers, 1)
                : new Extent(width, height, depth * layers);
    }

    /** The bytes between texels whose second coordinates differ by one. */
    public long secondPitch() {
        return type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? slicePitch : rowPitch;
    }
}
