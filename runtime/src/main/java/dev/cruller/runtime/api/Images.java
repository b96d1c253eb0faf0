package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_ABGR;
import static dev.cruller.runtime.Cl.CL_BGRA;
import static dev.cruller.runtime.Cl.CL_DEPTH;
import static dev.cruller.runtime.Cl.CL_IMAGE_ARRAY_SIZE;
import static dev.cruller.runtime.Cl.CL_IMAGE_BUFFER;
import static dev.cruller.runtime.Cl.CL_IMAGE_DEPTH;
import static dev.cruller.runtime.Cl.CL_IMAGE_ELEMENT_SIZE;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_NOT_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_IMAGE_HEIGHT;
import static dev.cruller.runtime.Cl.CL_IMAGE_NUM_MIP_LEVELS;
import static dev.cruller.runtime.Cl.CL_IMAGE_NUM_SAMPLES;
import static dev.cruller.runtime.Cl.CL_IMAGE_ROW_PITCH;
import static dev.cruller.runtime.Cl.CL_IMAGE_SLICE_PITCH;
import static dev.cruller.runtime.Cl.CL_IMAGE_WIDTH;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_KERNEL_READ_AND_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010_2;
import static dev.cruller.runtime.Cl.CL_sBGRA;
import static dev.cruller.runtime.Cl.CL_sRGBA;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImage;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.ImageFormat;
import dev.cruller.runtime.ImageShape;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.Storage;
import dev.cruller.runtime.intel.PlanarImages;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The calls that create and describe images. */
public final class Images {
    static final String FEATURE = "__opencl_c_images";

    private Images() {}

    public static ClImage create(
            ClContext context,
            long[] properties,
            long flags,
            ImageFormat format,
            ImageDescription description,
            MemorySegment host) {
        return create(context, properties, flags, format, description, host, CL_INVALID_IMAGE_DESCRIPTOR);
    }

    /** clCreateImage2D and clCreateImage3D, whose error codes differ. */
    public static ClImage createLegacy(
            ClContext context, long flags, ImageFormat format, ImageDescription description, MemorySegment host) {
        context.checkAlive();
        Checks.require(
                description.type() != CL_MEM_OBJECT_IMAGE3D || description.depth() != 1,
                CL_INVALID_IMAGE_SIZE,
                "clCreateImage3D needs a depth above 1");
        return create(context, PropertyList.NONE, flags, format, description, host, CL_INVALID_IMAGE_SIZE);
    }

    public static List<ImageFormat> supportedFormats(ClContext context, long flags, int type) {
        context.checkAlive();
        MemoryFlags.check(flags, CL_MEM_KERNEL_READ_AND_WRITE | PlanarImages.flags(context));
        Checks.require(ImageShape.isType(type), CL_INVALID_VALUE, "there is no such type of image");
        List<ImageFormat> formats = new ArrayList<>();
        Target target = context.target();
        boolean readWrite = (flags & CL_MEM_KERNEL_READ_AND_WRITE) != 0;
        boolean written = readWrite || (flags & (CL_MEM_WRITE_ONLY | CL_MEM_READ_WRITE)) != 0;
        if (!target.has(FEATURE)
                || (readWrite && !target.has("__opencl_c_read_write_images"))
                || (written && type == CL_MEM_OBJECT_IMAGE3D && !target.has("cl_khr_3d_image_writes"))) {
            return formats;
        }
        for (int order = CL_R; order <= CL_ABGR; order++) {
            for (int channelType = CL_SNORM_INT8; channelType <= CL_UNORM_INT_101010_2; channelType++) {
                ImageFormat format = new ImageFormat(order, channelType);
                if (isSupported(target, format, type, flags)
                        && (!written || !format.isSrgb() || target.has("cl_khr_srgb_image_writes"))) {
                    formats.add(format);
                }
            }
        }
        if (type == CL_MEM_OBJECT_IMAGE2D && (flags & CL_MEM_NO_ACCESS_INTEL) != 0) {
            formats.add(PlanarImages.NV12);
        }
        return formats;
    }

    public static Info info(ClMemory memory, int name) {
        ClImage image = Checks.image(memory);
        ImageShape shape = image.shape();
        int type = shape.type();
        return switch (name) {
            case CL_IMAGE_FORMAT ->
                new Info.Int32s(List.of(image.format().order(), image.format().type()));
            case CL_IMAGE_ELEMENT_SIZE -> new Info.Int64(image.format().elementSize());
            case CL_IMAGE_ROW_PITCH -> new Info.Int64(shape.rowPitch());
            case CL_IMAGE_SLICE_PITCH -> new Info.Int64(ImageShape.hasSlices(type) ? shape.slicePitch() : 0);
            case CL_IMAGE_WIDTH -> new Info.Int64(shape.width());
            case CL_IMAGE_HEIGHT -> new Info.Int64(ImageShape.hasHeight(type) ? shape.height() : 0);
            case CL_IMAGE_DEPTH -> new Info.Int64(type == CL_MEM_OBJECT_IMAGE3D ? shape.depth() : 0);
            case CL_IMAGE_ARRAY_SIZE -> new Info.Int64(ImageShape.isArray(type) ? shape.layers() : 0);
            case CL_IMAGE_BUFFER -> new Info.Handle(image.parent() instanceof ClBuffer buffer ? buffer : null);
            case CL_IMAGE_NUM_MIP_LEVELS, CL_IMAGE_NUM_SAMPLES -> new Info.Int32(0);
            default -> throw Checks.unknownQuery("an image", name);
        };
    }

    private static ClImage create(
            ClContext context,
            long[] properties,
            long flags,
            ImageFormat format,
            ImageDescription description,
            MemorySegment host,
            int pitchCode) {
        context.checkAlive();
        Extensions.require(context, FEATURE);
        PropertyList.requireEmpty(properties);
        MemoryFlags.check(flags, CL_MEM_KERNEL_READ_AND_WRITE | PlanarImages.flags(context));
        if (!format.isValid()) {
            throw new ClException(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, format + " is not an image format");
        }
        description.checkType();
        MemoryFlags.checkHostPointer(flags, host);
        ClMemory parent = description.parent();
        if (parent != null) {
            return createView(context, properties, flags, format, description, parent);
        }
        Checks.require(
                description.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "a 1-D buffer image needs a buffer");
        ImageShape shape = description.shape(context.platform().profile(), format, pitchCode);
        Checks.require(
                !Checks.isNull(host)
                        || (description.rowPitch() == 0
                                && (description.slicePitch() == 0 || !ImageShape.hasSlices(shape.type()))),
                pitchCode,
                "the pitches must be zero when there is no host pointer");
        long size = shape.size();
        long hostSize = shape.span(format);
        if (format.order() == CL_NV12_INTEL) {
            size = PlanarImages.checkAndMeasure(context, flags, format, shape);
            hostSize = size;
        } else {
            checkSupported(context, format, shape.type(), flags);
        }
        Buffers.checkSize(context, size, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        ClImage image = new ClImage(
                context, flags, properties, MemoryFlags.storage(flags, size, host, hostSize), format, shape);
        if ((flags & CL_MEM_COPY_HOST_PTR) != 0) {
            MemorySegment.copy(host, 0, image.bytes(), 0, hostSize);
        }
        return image;
    }

    /** An image that shares the bytes of a buffer or of another image. */
    private static ClImage createView(
            ClContext context,
            long[] properties,
            long flags,
            ImageFormat format,
            ImageDescription description,
            ClMemory parent) {
        int type = description.type();
        Checks.require(
                !parent.isDestroyed() && parent.context().equals(context),
                CL_INVALID_IMAGE_DESCRIPTOR,
                "the image's memory object has been released or belongs to another context");
        Checks.require(
                type == CL_MEM_OBJECT_IMAGE2D
                        ? parent instanceof ClBuffer || parent.type() == type
                        : parent instanceof ClBuffer && type == CL_MEM_OBJECT_IMAGE1D_BUFFER,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "only a 1-D buffer image or a 2-D image can be made from a buffer, and a 2-D image from another");
        long inherited = MemoryFlags.inherit(flags, parent);
        if (parent instanceof ClImage planar && planar.format().order() == CL_NV12_INTEL) {
            return PlanarImages.createPlane(planar, inherited, properties, format, description.depth());
        }
        ImageShape shape;
        if (parent instanceof ClImage image) {
            shape = image.shape();
            checkSameImage(image, format, description);
        } else {
            shape = description.shape(context.platform().profile(), format, CL_INVALID_IMAGE_DESCRIPTOR);
            checkFitsBuffer(parent, format, shape);
        }
        checkSupported(context, format, type, flags);
        return new ClImage(context, inherited, properties, new Storage.Part(parent, 0, shape.size()), format, shape);
    }

    private static void checkSameImage(ClImage parent, ImageFormat format, ImageDescription description) {
        ImageShape shape = parent.shape();
        Checks.require(
                description.width() == shape.width()
                        && description.height() == shape.height()
                        && (description.rowPitch() == 0 || description.rowPitch() == shape.rowPitch()),
                CL_INVALID_IMAGE_DESCRIPTOR,
                "an image made from another must have its size and pitch");
        Checks.require(
                format.type() == parent.format().type() && linearOrder(format) == linearOrder(parent.format()),
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "an image made from another may change only between sRGB and linear, or depth and CL_R");
    }

    private static int linearOrder(ImageFormat format) {
        return switch (format.order()) {
            case CL_sRGBA -> CL_RGBA;
            case CL_sBGRA -> CL_BGRA;
            case CL_DEPTH -> CL_R;
            default -> format.order();
        };
    }

    private static void checkFitsBuffer(ClMemory buffer, ImageFormat format, ImageShape shape) {
        if (shape.type() == CL_MEM_OBJECT_IMAGE2D) {
            Extensions.require(buffer.context(), "cl_khr_image2d_from_buffer");
            Checks.require(
                    buffer.bytes().address() % format.elementSize() == 0,
                    CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "the buffer's host memory is not aligned to a texel");
        }
        if (shape.size() > buffer.size()) {
            throw new ClException(
                    CL_INVALID_IMAGE_SIZE,
                    "the image needs " + shape.size() + " bytes, and its buffer has " + buffer.size());
        }
    }

    private static void checkSupported(ClContext context, ImageFormat format, int type, long flags) {
        if (!isSupported(context.target(), format, type, flags)) {
            throw new ClException(CL_IMAGE_FORMAT_NOT_SUPPORTED, "this kind of image cannot have the format " + format);
        }
    }

    private static boolean isSupported(Target target, ImageFormat format, int type, long flags) {
        return format.isSupported(type, flags) && (format.order() != CL_DEPTH || target.has("cl_khr_depth_images"));
    }
}
