package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import org.jspecify.annotations.Nullable;

/** A {@code cl_image_desc}. The fields that its type does not use are ignored. */
public record ImageDescription(
        int type,
        long width,
        long height,
        long depth,
        long arraySize,
        long rowPitch,
        long slicePitch,
        int mipLevels,
        int samples,
        @Nullable ClMemory parent) {

    /** Far beyond any memory, and small enough that no size computed from it overflows. */
    private static final long LARGEST_PITCH = 1L << 36;

    void checkType() {
        Rules.require(ImageLayout.isType(type), CL_INVALID_IMAGE_DESCRIPTOR, "there is no such type of image");
        Rules.require(
                mipLevels == 0 && samples == 0,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "the numbers of mip levels and samples must be zero");
    }

    /** Rules the extents, and the pitches with a code, and fills in those that are zero. */
    ImageLayout shape(Profile profile, ClImageFormat format, int pitchCode) {
        boolean volume = type == CL_MEM_OBJECT_IMAGE3D;
        Limit widest = volume ? Limit.IMAGE3D_MAX_WIDTH : Limit.IMAGE2D_MAX_WIDTH;
        Limit highest = volume ? Limit.IMAGE3D_MAX_HEIGHT : Limit.IMAGE2D_MAX_HEIGHT;
        checkExtent(
                "width",
                width,
                profile.get(type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? Limit.IMAGE_MAX_BUFFER_SIZE : widest));
        long rows = ImageLayout.hasHeight(type) ? checkExtent("height", height, profile.get(highest)) : 1;
        long slices = volume ? checkExtent("depth", depth, profile.get(Limit.IMAGE3D_MAX_DEPTH)) : 1;
        long layers = ImageLayout.isArray(type)
                ? checkExtent("array size", arraySize, profile.get(Limit.IMAGE_MAX_ARRAY_SIZE))
                : 1;
        int element = format.elementSize();
        long row = rowPitch == 0 || type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? width * element : rowPitch;
        Rules.require(
                row >= width * element && row <= LARGEST_PITCH && row % element == 0,
                pitchCode,
                "the row pitch must hold a row and be a multiple of the size of a texel");
        if (slicePitch == 0 || !ImageLayout.hasSlices(type)) {
            return new ImageLayout(type, width, rows, slices, layers, row, row * rows);
        }
        Rules.require(
                slicePitch >= row * rows && slicePitch <= LARGEST_PITCH && slicePitch % row == 0,
                pitchCode,
                "the slice pitch must hold a slice and be a multiple of the row pitch");
        return new ImageLayout(type, width, rows, slices, layers, row, slicePitch);
    }

    private static long checkExtent(String name, long extent, long limit) {
        if (extent < 1 || extent > limit) {
            throw new ClException(
                    CL_INVALID_IMAGE_SIZE,
                    "the image's " + name + " is " + Long.toUnsignedString(extent) + ", but must be from 1 to "
                            + limit);
        }
        return extent;
    }
}
