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
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;

/** The commands on images. */
public final class ImageCommands {
    private ImageCommands() {}

    public static Command read(
            ClQueue queue,
            ClMemory image,
            Extent origin,
            Extent region,
            long rowPitch,
            long slicePitch,
            MemorySegment host) {
        Box source = texels(Rules.image(queue, image), origin, region);
        Box target = inHost(image.type(), source.size(), rowPitch, slicePitch, Rules.host(queue.context(), host, true));
        Rules.hostMayRead(image);
        return new Command.Copy(CL_COMMAND_READ_IMAGE, image, source, null, target);
    }

    public static Command write(
            ClQueue queue,
            ClMemory image,
            Extent origin,
            Extent region,
            long rowPitch,
            long slicePitch,
            MemorySegment host) {
        Box target = texels(Rules.image(queue, image), origin, region);
        Box source =
                inHost(image.type(), target.size(), rowPitch, slicePitch, Rules.host(queue.context(), host, false));
        Rules.hostMayWrite(image);
        return new Command.Copy(CL_COMMAND_WRITE_IMAGE, null, source, image, target);
    }

    public static Command fill(ClQueue queue, ClMemory image, MemorySegment color, Extent origin, Extent region) {
        ClImage filled = Rules.image(queue, image);
        Box target = texels(filled, origin, region);
        Rules.require(!Rules.isNull(color), CL_INVALID_VALUE, "the fill colour is null");
        ClImageFormat format = filled.format();
        byte[] texel =
                Texels.encode(format, Rules.value(queue.context(), color, Texels.colorSize(format), "fill colour"));
        return new Command.Fill(CL_COMMAND_FILL_IMAGE, image, target, texel);
    }

    public static Command copy(
            ClQueue queue, ClMemory source, ClMemory target, Extent sourceOrigin, Extent targetOrigin, Extent region) {
        queue.checkAlive();
        ClImage sourceImage = Rules.image(source);
        ClImage targetImage = Rules.image(queue, target);
        Rules.sameContext(queue.context(), source);
        Rules.require(
                sourceImage.format().equals(targetImage.format()),
                CL_IMAGE_FORMAT_MISMATCH,
                "the two images have different formats");
        Box from = texels(sourceImage, sourceOrigin, region);
        Box to = texels(targetImage, targetOrigin, region);
        return Rules.copy(CL_COMMAND_COPY_IMAGE, source, from, target, to);
    }

    public static Command copyToBuffer(
            ClQueue queue, ClMemory image, ClMemory buffer, Extent origin, Extent region, long offset) {
        Box source = texels(checkPair(queue, image, buffer), origin, region);
        return new Command.Copy(
                CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, source, buffer, inBuffer(buffer, offset, source.size()));
    }

    public static Command copyFromBuffer(
            ClQueue queue, ClMemory buffer, ClMemory image, long offset, Extent origin, Extent region) {
        Box target = texels(checkPair(queue, image, buffer), origin, region);
        return new Command.Copy(
                CL_COMMAND_COPY_BUFFER_TO_IMAGE, buffer, inBuffer(buffer, offset, target.size()), image, target);
    }

    public static Command.Map map(ClQueue queue, ClMemory image, long flags, Extent origin, Extent region) {
        return MemoryObjects.map(CL_COMMAND_MAP_IMAGE, image, flags, texels(Rules.image(queue, image), origin, region));
    }

    private static ClImage checkPair(ClQueue queue, ClMemory image, ClMemory buffer) {
        queue.checkAlive();
        ClImage checked = Rules.image(image);
        Rules.buffer(queue, buffer);
        Rules.sameContext(queue.context(), image);
        Rules.require(
                image.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || !buffer.equals(image.parent()),
                CL_INVALID_MEM_OBJECT,
                "the image was made from this very buffer");
        return checked;
    }

    private static Box texels(ClImage image, Extent origin, Extent region) {
        Rules.require(
                image.format().order() != CL_NV12_INTEL,
                CL_IMAGE_FORMAT_NOT_SUPPORTED,
                "commands reach a planar image only through the images of its planes");
        Extent extent = image.extent();
        for (int dimension = 0; dimension < 3; dimension++) {
            long count = region.get(dimension);
            if (count == 0 || !Rules.fits(origin.get(dimension), count, extent.get(dimension))) {
                throw new ClException(
                        CL_INVALID_VALUE,
                        "the region " + region + " at " + origin + " is empty or outside the image, which is "
                                + extent);
            }
        }
        return image.box(origin, region);
    }

    private static Box inBuffer(ClMemory buffer, long offset, Extent size) {
        return Box.packed(Rules.range(buffer.bytes(), offset, size.product(), "buffer"), size);
    }

    private static Box inHost(int type, Extent size, long rowPitch, long slicePitch, MemorySegment host) {
        Rules.require(
                slicePitch == 0 || ImageLayout.hasSlices(type),
                CL_INVALID_VALUE,
                "the slice pitch must be zero for a 1-D or 2-D image");
        if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
            // The layers are the second coordinate, and yet a slice pitch apart.
            Rules.require(
                    rowPitch == 0 || (rowPitch >= size.x() && (slicePitch == 0 || slicePitch >= rowPitch)),
                    CL_INVALID_VALUE,
                    "the row pitch must hold a row, and the slice pitch a row pitch");
            Placement layers = new Placement(Extent.ZERO, slicePitch == 0 ? rowPitch : slicePitch, 0);
            return Rectangles.locate(host, layers, size, "host memory");
        }
        return Rectangles.locate(host, new Placement(Extent.ZERO, rowPitch, slicePitch), size, "host memory");
    }
}
