package dev.cruller.runtime.intel;

import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_NOT_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RG;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT8;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClImage;

/**
 * The NV12 images of {@code cl_intel_planar_yuv}: a plane of luma, then one of interleaved chroma at half the size.
 * Hosts and kernels reach them through an ordinary image for each plane.
 */
public final class PlanarImages {
    public static final String EXTENSION = "cl_intel_planar_yuv";
    public static final ClImageFormat NV12 = new ClImageFormat(CL_NV12_INTEL, CL_UNORM_INT8);

    private PlanarImages() {}

    /** The memory flags that the extension adds, if the context has it. */
    public static long flags(ClContext context) {
        return context.target().has(EXTENSION) ? CL_MEM_NO_ACCESS_INTEL | CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL : 0;
    }

    /** Checks a new planar image whose shape is that of its luma, and returns the bytes of both planes. */
    public static long checkAndMeasure(ClContext context, long flags, ClImageFormat format, ImageLayout luma) {
        if (!context.target().has(EXTENSION) || !format.equals(NV12) || luma.type() != CL_MEM_OBJECT_IMAGE2D) {
            throw new ClException(CL_IMAGE_FORMAT_NOT_SUPPORTED, "an NV12 image must be 2-D and CL_UNORM_INT8");
        }
        if ((flags & CL_MEM_HOST_NO_ACCESS) == 0) {
            throw new ClException(CL_INVALID_VALUE, "an NV12 image needs CL_MEM_HOST_NO_ACCESS");
        }
        if (luma.width() % 4 != 0 || luma.height() % 4 != 0) {
            throw new ClException(
                    CL_INVALID_IMAGE_SIZE, "the width and height of an NV12 image must be multiples of 4");
        }
        return luma.size() + luma.size() / 2;
    }

    /** The image of plane 0, luma, or of plane 1, chroma. */
    public static ClImage createPlane(ClImage planar, long flags, long[] properties, ClImageFormat format, long plane) {
        if (plane != 0 && plane != 1) {
            throw new ClException(CL_INVALID_IMAGE_DESCRIPTOR, "the depth must be 0 for the Y plane or 1 for UV");
        }
        if (format.order() != (plane == 0 ? CL_R : CL_RG)
                || (format.type() != CL_UNORM_INT8 && format.type() != CL_UNSIGNED_INT8)) {
            throw new ClException(
                    CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "the Y plane is CL_R and the UV plane CL_RG, of unsigned bytes");
        }
        ImageLayout luma = planar.shape();
        ImageLayout shape = plane == 0 ? luma : ImageLayout.plane(luma.width() / 2, luma.height() / 2, luma.rowPitch());
        Backing storage = new Backing.Part(planar, plane * luma.size(), shape.size());
        return new ClImage(planar.context(), flags, properties, storage, format, shape);
    }
}
