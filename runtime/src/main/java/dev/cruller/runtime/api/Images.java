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
import static dev.cruller.runtime.Cl.CL_MEM_KERNEL_READ_AND_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010_2;
import static dev.cruller.runtime.Cl.CL_sBGRA;
import static dev.cruller.runtime.Cl.CL_sRGBA;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.intel.PlanarImages;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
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
            ClImageFormat format,
            ImageDescription description,
            MemorySegment host) {
        return create(context, properties, flags, format, description, host, CL_INVALID_IMAGE_DESCRIPTOR);
    }

    /** clCreateImage2D and clCreateImage3D, whose error codes differ. */
    public static ClImage createLegacy(
            ClContext context, long flags, ClImageFormat format, ImageDescription description, MemorySegment host) {
        context.checkAlive();
        Rules.require(
                description.type() != CL_MEM_OBJECT_IMAGE3D || description.depth() != 1,
                CL_INVALID_IMAGE_SIZE,
                "clCreateImage3D needs a depth above 1");
        return create(context, PropertyList.NONE, flags, format, description, host, CL_INVALID_IMAGE_SIZE);
    }

    public static List<ClImageFormat> supportedFormats(ClContext context, long flags, int type) {
        context.checkAlive();
        MemoryFlags.check(flags, CL_MEM_KERNEL_READ_AND_WRITE | PlanarImages.flags(context));
        Rules.require(ImageLayout.isType(type), CL_INVALID_VALUE, "there is no such type of image");
        List<ClImageFormat> formats = new ArrayList<>();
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
                ClImageFormat format = new ClImageFormat(order, channelType);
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
        ClImage image = Rules.image(memory);
        ImageLayout shape = image.shape();
        int type = shape.type();
        return switch (name) {
            case CL_IMAGE_FORMAT ->
                new Info.Int32s(List.of(image.format().order(), image.format().type()));
            case CL_IMAGE_ELEMENT_SIZE -> new Info.Int64(image.format().elementSize());
            case CL_IMAGE_ROW_PITCH -> new Info.Int64(shape.rowPitch());
            case CL_IMAGE_SLICE_PITCH -> new Info.Int64(ImageLayout.hasSlices(type) ? shape.slicePitch() : 0);
            case CL_IMAGE_WIDTH -> new Info.Int64(shape.width());
            case CL_IMAGE_HEIGHT -> new Info.Int64(ImageLayout.hasHeight(type) ? shape.height() : 0);
            case CL_IMAGE_DEPTH -> new Info.Int64(type == CL_MEM_OBJECT_IMAGE3D ? shape.depth() : 0);
            case CL_IMAGE_ARRAY_SIZE -> new Info.Int64(ImageLayout.isArray(type) ? shape.layers() : 0);
            case CL_IMAGE_BUFFER -> new Info.Handle(image.parent() instanceof ClBuffer buffer ? buffer : null);
            case CL_IMAGE_NUM_MIP_LEVELS, CL_IMAGE_NUM_SAMPLES -> new Info.Int32(0);
            default -> throw Rules.unknownQuery("an image", name);
        };
    }

    private static ClImage create(
            ClContext context,
            long[] properties,
            long flags,
            ClImageFormat format,
            ImageDescription description,
            MemorySegment host,
            int pitchCode) {
        context.checkAlive();
        context.require(FEATURE);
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
        Rules.require(
                description.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "a 1-D buffer image needs a buffer");
        ImageLayout shape = description.shape(context.platform().profile(), format, pitchCode);
        Rules.require(
                !Rules.isNull(host)
                        || (description.rowPitch() == 0
                                && (description.slicePitch() == 0 || !ImageLayout.hasSlices(shape.type()))),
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
                context,
                flags,
                properties,
                MemoryFlags.storage(context, flags, size, context.svm().bound(host), hostSize),
                format,
                shape);
        MemoryFlags.initialize(image, host, hostSize);
        return image;
    }

    /** An image that shares the bytes of a buffer or of another image. */
    private static ClImage createView(
            ClContext context,
            long[] properties,
            long flags,
            ClImageFormat format,
            ImageDescription description,
            ClMemory parent) {
        int type = description.type();
        Rules.require(
                !parent.isDestroyed() && parent.context().equals(context),
                CL_INVALID_IMAGE_DESCRIPTOR,
                "the image's memory object has been released or belongs to another context");
        Rules.require(
                type == CL_MEM_OBJECT_IMAGE2D
                        ? parent instanceof ClBuffer || parent.type() == type
                        : parent instanceof ClBuffer && type == CL_MEM_OBJECT_IMAGE1D_BUFFER,
                CL_INVALID_IMAGE_DESCRIPTOR,
                "only a 1-D buffer image or a 2-D image can be made from a buffer, and a 2-D image from another");
        long inherited = MemoryFlags.inherit(flags, parent);
        if (parent instanceof ClImage planar && planar.format().order() == CL_NV12_INTEL) {
            return PlanarImages.createPlane(planar, inherited, properties, format, description.depth());
        }
        ImageLayout shape;
        if (parent instanceof ClImage image) {
            shape = image.shape();
            checkSameImage(image, format, description);
        } else {
            shape = description.shape(context.platform().profile(), format, CL_INVALID_IMAGE_DESCRIPTOR);
            checkFitsBuffer(parent, format, shape);
        }
        checkSupported(context, format, type, flags);
        return new ClImage(context, inherited, properties, new Backing.Part(parent, 0, shape.size()), format, shape);
    }

    private static void checkSameImage(ClImage parent, ClImageFormat format, ImageDescription description) {
        ImageLayout shape = parent.shape();
        Rules.require(
                description.width() == shape.width()
                        && description.height() == shape.height()
                        && (description.rowPitch() == 0 || description.rowPitch() == shape.rowPitch()),
                CL_INVALID_IMAGE_DESCRIPTOR,
                "an image made from another must have its size and pitch");
        Rules.require(
                format.type() == parent.format().type() && linearOrder(format) == linearOrder(parent.format()),
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "an image made from another may change only between sRGB and linear, or depth and CL_R");
    }

    private static int linearOrder(ClImageFormat format) {
        return switch (format.order()) {
            case CL_sRGBA -> CL_RGBA;
            case CL_sBGRA -> CL_BGRA;
            case CL_DEPTH -> CL_R;
            default -> format.order();
        };
    }

    private static void checkFitsBuffer(ClMemory buffer, ClImageFormat format, ImageLayout shape) {
        if (shape.type() == CL_MEM_OBJECT_IMAGE2D) {
            buffer.context().require("cl_khr_image2d_from_buffer");
            Profile profile = buffer.context().platform().profile();
            long pitchStep = profile.get(Limit.IMAGE_PITCH_ALIGNMENT) * format.elementSize();
            Rules.require(
                    shape.rowPitch() % pitchStep == 0,
                    CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "the row pitch of an image that is made from a buffer must be a multiple of " + pitchStep
                            + " bytes");
            long baseStep = profile.get(Limit.IMAGE_BASE_ADDRESS_ALIGNMENT) * format.elementSize();
            long start = buffer.has(CL_MEM_USE_HOST_PTR) ? buffer.hostBytes().address() : 0;
            Rules.require(
                    start % baseStep == 0,
                    CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                    "the buffer's host memory is not aligned to " + baseStep + " bytes");
        }
        if (shape.size() > buffer.size()) {
            throw new ClException(
                    CL_INVALID_IMAGE_SIZE,
                    "the image needs " + shape.size() + " bytes, and its buffer has " + buffer.size());
        }
    }

    private static void checkSupported(ClContext context, ClImageFormat format, int type, long flags) {
        if (!isSupported(context.target(), format, type, flags)) {
            throw new ClException(CL_IMAGE_FORMAT_NOT_SUPPORTED, "this kind of image cannot have the format " + format);
        }
    }

    private static boolean isSupported(Target target, ClImageFormat format, int type, long flags) {
        return format.isSupported(type, flags) && (format.order() != CL_DEPTH || target.has("cl_khr_depth_images"));
    }
}
