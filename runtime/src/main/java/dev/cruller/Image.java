package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.ImageDescription;
import dev.cruller.runtime.api.Images;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Pixels that kernels read and write through the image functions. In Java they are channels as the format stores them,
 * row after row with no gaps. Its methods use the {@linkplain Context#queue context's queue} and wait; {@link Queue}
 * has the same transfers without waiting.
 *
 * <p>{@link #region} gives a view of the same pixels. Closing any view closes them all.
 */
public final class Image implements AutoCloseable {
    private final Owned<ClImage> image;
    private final ImageFormat format;
    private final ImageShape shape;
    private final Region region;

    private Image(Owned<ClImage> image, ImageFormat format, ImageShape shape, Region region) {
        this.image = image;
        this.format = format;
        this.shape = shape;
        this.region = region;
    }

    static Image allocate(Context context, ImageFormat format, ImageShape shape, Access... access) {
        // An NV12 image is reached through its planes, which the extension makes it promise.
        long planar = format.order() == ImageFormat.Order.NV12
                ? Cl.CL_MEM_HOST_NO_ACCESS | Cl.CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL
                : 0;
        return create(
                context, Access.flags(access) | planar, format, shape, describe(shape.objectType(), shape, 0, null));
    }

    static Image over(Context context, ClMemory parent, ImageFormat format, ImageShape shape, long rowBytes) {
        int type =
                shape.objectType() == Cl.CL_MEM_OBJECT_IMAGE1D ? Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER : shape.objectType();
        return create(context, 0, format, shape, describe(type, shape, rowBytes, parent));
    }

    /** How it stores a pixel. */
    public ImageFormat format() {
        return format;
    }

    /** The type and size of the whole image. */
    public ImageShape shape() {
        return shape;
    }

    /** The part of the whole image that this view shows. */
    public Region bounds() {
        return region;
    }

    /** The size of this view's pixels, with no gaps between rows. */
    public long byteSize() {
        return region.size().product() * format.pixelBytes();
    }

    /** A copy of the pixels. {@link ElementType#INT} gives a pixel of four bytes as one element. */
    public <A> A read(ElementType<A> type) {
        requireSuits(type);
        A array = type.newArray(type.lengthOf(byteSize()));
        MemorySegment bytes = type.encode(array);
        queue().blocking().read(this, bytes);
        if (!type.isPrimitive()) {
            type.decode(bytes, array);
        }
        return array;
    }

    /** Replaces the pixels with an array of the same size. */
    public <A> void write(ElementType<A> type, A pixels) {
        requireSuits(type);
        queue().blocking().write(this, type.encode(pixels));
    }

    /** Sets every pixel to a colour, given as kernels see it: integers or floats, according to the format. */
    public void fill(double red, double green, double blue, double alpha) {
        queue().blocking().fill(this, red, green, blue, alpha);
    }

    /** Gives Java the memory until the mapping is closed. Only the checks make a copy for that. */
    public Mapping map(Mapping.Mode mode) {
        return queue().map(this, mode);
    }

    /** A view of some of the pixels, for transfers. Kernels take only whole images. */
    public Image region(Region part) {
        if (!part.fits(region.size())) {
            throw Calls.invalidValue(part + " lies outside an image of size " + region.size());
        }
        Region moved = new Region(
                region.x() + part.x(),
                region.y() + part.y(),
                region.z() + part.z(),
                part.width(),
                part.height(),
                part.depth());
        return new Image(image, format, shape, moved);
    }

    /** A further 2-D image on the same memory, whose order differs only in being sRGB or not, or depth or not. */
    public Image as(ImageFormat.Order order) {
        return over(image.context(), unwrapWhole(), new ImageFormat(order, format.type()), shape, rowPitch());
    }

    /**
     * A further image on one plane of an NV12 image.
     *
     * @param index 0 for luminance, or 1 for colour at half the width and height
     * @param access Java may use the plane only if this has {@link Access#HOST_READ_ONLY} or {@link
     *     Access#HOST_WRITE_ONLY}
     */
    public Image plane(int index, Access... access) {
        if (format.order() != ImageFormat.Order.NV12 || index < 0 || index > 1) {
            throw Calls.invalidValue("an image of format " + format + " has no plane " + index);
        }
        ImageFormat planeFormat =
                new ImageFormat(index == 0 ? ImageFormat.Order.R : ImageFormat.Order.RG, format.type());
        ImageShape planeShape = ImageShape.of(shape.width() >> index, shape.height() >> index);
        ImageDescription plane =
                new ImageDescription(Cl.CL_MEM_OBJECT_IMAGE2D, 0, 0, index, 0, 0, 0, 0, 0, unwrapWhole());
        return create(image.context(), Access.flags(access), planeFormat, planeShape, plane);
    }

    /** Frees the image, once the commands that use it have ended. */
    @Override
    public void close() {
        image.close();
    }

    @Override
    public String toString() {
        return "image of " + region.size() + " " + format;
    }

    ClImage unwrap() {
        return image.get();
    }

    ClImage unwrapWhole() {
        if (!region.size().equals(unwrap().extent())) {
            throw Codec.mismatch("a whole image is needed, not a region of one");
        }
        return unwrap();
    }

    /** The colour as {@code clEnqueueFillImage} takes it. */
    MemorySegment encodeColour(double... channels) {
        int[] words = new int[channels.length];
        for (int i = 0; i < words.length; i++) {
            if (format.isInteger() && channels[i] != Math.rint(channels[i])) {
                throw Calls.invalidValue("an image of format " + format + " takes whole numbers, not " + channels[i]);
            }
            words[i] = format.isInteger() ? (int) (long) channels[i] : Float.floatToRawIntBits((float) channels[i]);
        }
        return MemorySegment.ofArray(words);
    }

    private long rowPitch() {
        return Calls.number(() -> Images.info(unwrap(), Cl.CL_IMAGE_ROW_PITCH));
    }

    private void requireSuits(ElementType<?> type) {
        boolean wrong = type.isPrimitive()
                && !type.equals(ElementType.RAW)
                && (type.equals(ElementType.DOUBLE)
                        || type.equals(ElementType.FLOAT) != (format.type() == ImageFormat.Type.FLOAT));
        if (wrong) {
            throw Calls.invalidValue("an image of format " + format + " does not hold elements of type " + type);
        }
    }

    private Queue queue() {
        return image.context().queue();
    }

    private static ImageDescription describe(int type, ImageShape shape, long rowBytes, @Nullable ClMemory parent) {
        return new ImageDescription(
                type, shape.width(), shape.height(), shape.depth(), shape.layers(), rowBytes, 0, 0, 0, parent);
    }

    private static Image create(
            Context context, long flags, ImageFormat format, ImageShape shape, ImageDescription description) {
        ClImage made = Calls.get(() -> Images.create(
                context.unwrap(), Calls.NO_PROPERTIES, flags, format.unwrap(), description, MemorySegment.NULL));
        Extent size = made.extent();
        return new Image(context.own("image", made), format, shape, new Region(0, 0, 0, size.x(), size.y(), size.z()));
    }
}
