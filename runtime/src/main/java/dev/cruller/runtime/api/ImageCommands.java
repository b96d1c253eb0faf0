package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_TO_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE_TO_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_IMAGE;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_MISMATCH;
import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_NOT_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImage;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.ImageFormat;
import dev.cruller.runtime.ImageShape;
import dev.cruller.runtime.Texels;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The commands on images. */
public final class ImageCommands {
    private ImageCommands() {}

    public static ClEvent read(
            ClQueue queue,
            ClMemory image,
            boolean blocking,
            Extent origin,
            Extent region,
            long rowPitch,
            long slicePitch,
            MemorySegment host,
            List<ClEvent> waits) {
        Box source = texels(Checks.image(queue, image), origin, region);
        Box target = inHost(image.type(), source.size(), rowPitch, slicePitch, Checks.host(host, blocking, true));
        Checks.hostMayRead(image);
        return Checks.enqueue(
                queue, CL_COMMAND_READ_IMAGE, blocking, List.of(image), waits, new Transfer.Copy(source, target));
    }

    public static ClEvent write(
            ClQueue queue,
            ClMemory image,
            boolean blocking,
            Extent origin,
            Extent region,
            long rowPitch,
            long slicePitch,
            MemorySegment host,
            List<ClEvent> waits) {
        Box target = texels(Checks.image(queue, image), origin, region);
        Box source = inHost(image.type(), target.size(), rowPitch, slicePitch, Checks.host(host, blocking, false));
        Checks.hostMayWrite(image);
        return Checks.enqueue(
                queue, CL_COMMAND_WRITE_IMAGE, blocking, List.of(image), waits, new Transfer.Copy(source, target));
    }

    public static ClEvent fill(
            ClQueue queue, ClMemory image, MemorySegment color, Extent origin, Extent region, List<ClEvent> waits) {
        ClImage filled = Checks.image(queue, image);
        Box target = texels(filled, origin, region);
        Checks.require(!Checks.isNull(color), CL_INVALID_VALUE, "the fill colour is null");
        ImageFormat format = filled.format();
        byte[] texel = Texels.encode(format, Checks.range(color, 0, Texels.colorSize(format), "fill colour"));
        return Checks.enqueue(
                queue, CL_COMMAND_FILL_IMAGE, false, List.of(image), waits, new Transfer.Fill(target, texel));
    }

    public static ClEvent copy(
            ClQueue queue,
            ClMemory source,
            ClMemory target,
            Extent sourceOrigin,
            Extent targetOrigin,
            Extent region,
            List<ClEvent> waits) {
        queue.checkAlive();
        ClImage sourceImage = Checks.image(source);
        ClImage targetImage = Checks.image(queue, target);
        Checks.sameContext(queue.context(), source);
        Checks.require(
                sourceImage.format().equals(targetImage.format()),
                CL_IMAGE_FORMAT_MISMATCH,
                "the two images have different formats");
        Box from = texels(sourceImage, sourceOrigin, region);
        Box to = texels(targetImage, targetOrigin, region);
        if (source.root().equals(target.root())) {
            Checks.disjoint(from, to);
        }
        return Checks.enqueue(
                queue, CL_COMMAND_COPY_IMAGE, false, List.of(source, target), waits, new Transfer.Copy(from, to));
    }

    public static ClEvent copyToBuffer(
            ClQueue queue,
            ClMemory image,
            ClMemory buffer,
            Extent origin,
            Extent region,
            long offset,
            List<ClEvent> waits) {
        Box source = texels(checkPair(queue, image, buffer), origin, region);
        Work work = new Transfer.Copy(source, inBuffer(buffer, offset, source.size()));
        return Checks.enqueue(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, false, List.of(image, buffer), waits, work);
    }

    public static ClEvent copyFromBuffer(
            ClQueue queue,
            ClMemory buffer,
            ClMemory image,
            long offset,
            Extent origin,
            Extent region,
            List<ClEvent> waits) {
        Box target = texels(checkPair(queue, image, buffer), origin, region);
        Work work = new Transfer.Copy(inBuffer(buffer, offset, target.size()), target);
        return Checks.enqueue(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, false, List.of(image, buffer), waits, work);
    }

    public static Mapped map(
            ClQueue queue,
            ClMemory image,
            boolean blocking,
            long flags,
            Extent origin,
            Extent region,
            List<ClEvent> waits) {
        ClImage mapped = Checks.image(queue, image);
        Box texels = texels(mapped, origin, region);
        ClEvent event = MemoryObjects.map(queue, CL_COMMAND_MAP_IMAGE, image, blocking, flags, texels, waits);
        ImageShape shape = mapped.shape();
        return new Mapped(
                texels.bytes(), shape.rowPitch(), ImageShape.hasSlices(shape.type()) ? shape.slicePitch() : 0, event);
    }

    private static ClImage checkPair(ClQueue queue, ClMemory image, ClMemory buffer) {
        queue.checkAlive();
        ClImage checked = Checks.image(image);
        Checks.buffer(queue, buffer);
        Checks.sameContext(queue.context(), image);
        Checks.require(
                image.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || !buffer.equals(image.parent()),
                CL_INVALID_MEM_OBJECT,
                "the image was made from this very buffer");
        return checked;
    }

    private static Box texels(ClImage image, Extent origin, Extent region) {
        Checks.require(
                image.format().order() != CL_NV12_INTEL,
                CL_IMAGE_FORMAT_NOT_SUPPORTED,
                "commands reach a planar image only through the images of its planes");
        Extent extent = image.extent();
        for (int dimension = 0; dimension < 3; dimension++) {
            long count = region.get(dimension);
            if (count == 0 || !Checks.fits(origin.get(dimension), count, extent.get(dimension))) {
                throw new ClException(
                        CL_INVALID_VALUE,
                        "the region " + region + " at " + origin + " is empty or outside the image, which is "
                                + extent);
            }
        }
        return image.box(origin, region);
    }

    private static Box inBuffer(ClMemory buffer, long offset, Extent size) {
        return Box.packed(Checks.range(buffer.bytes(), offset, size.product(), "buffer"), size);
    }

    private static Box inHost(int type, Extent size, long rowPitch, long slicePitch, MemorySegment host) {
        Checks.require(
                slicePitch == 0 || ImageShape.hasSlices(type),
                CL_INVALID_VALUE,
                "the slice pitch must be zero for a 1-D or 2-D image");
        if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
            // The layers are the second coordinate, and yet a slice pitch apart.
            Checks.require(
                    rowPitch == 0 || (rowPitch >= size.x() && (slicePitch == 0 || slicePitch >= rowPitch)),
                    CL_INVALID_VALUE,
                    "the row pitch must hold a row, and the slice pitch a row pitch");
            Placement layers = new Placement(Extent.ZERO, slicePitch == 0 ? rowPitch : slicePitch, 0);
            return Rectangles.locate(host, layers, size, "host memory");
        }
        return Rectangles.locate(host, new Placement(Extent.ZERO, rowPitch, slicePitch), size, "host memory");
    }
}
