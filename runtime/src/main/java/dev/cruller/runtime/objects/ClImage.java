package dev.cruller.runtime.objects;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;

/** An image of any type. Texels lie row by row, as the host sees them when it maps the image. */
public final class ClImage extends ClMemory {
    private final ClImageFormat format;
    private final ImageLayout shape;

    public ClImage(
            ClContext context,
            long flags,
            long[] properties,
            Backing storage,
            ClImageFormat format,
            ImageLayout shape) {
        super(context, flags, properties, storage);
        this.format = format;
        this.shape = shape;
    }

    @Override
    public String noun() {
        return "image";
    }

    @Override
    public int type() {
        return shape.type();
    }

    @Override
    Argument argument() {
        return new Argument.Image(
                bytes(),
                shape.width(),
                shape.height(),
                shape.depth(),
                shape.layers(),
                shape.rowPitch(),
                shape.slicePitch(),
                format.order(),
                format.type());
    }

    public ClImageFormat format() {
        return format;
    }

    public ImageLayout shape() {
        return shape;
    }

    /** Width, then height or layers, then depth or layers: the region of the whole image. */
    public Extent extent() {
        return shape.extent();
    }

    /** The bytes of a region that lies inside the image. */
    public Box box(Extent origin, Extent region) {
        long element = format.elementSize();
        long pitch = shape.secondPitch();
        Extent size = new Extent(region.x() * element, region.y(), region.z());
        long start = origin.x() * element + origin.y() * pitch + origin.z() * shape.slicePitch();
        MemorySegment texels = bytes().asSlice(start, Box.span(size, pitch, shape.slicePitch()));
        return new Box(texels, size, pitch, shape.slicePitch());
    }
}
