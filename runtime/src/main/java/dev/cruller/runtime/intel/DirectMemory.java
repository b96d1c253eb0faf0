package dev.cruller.runtime.intel;

import static dev.cruller.runtime.Cl.CL_IMAGE_FORMAT_NOT_SUPPORTED;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.ImageLayout;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClPipe;
import dev.cruller.runtime.profile.Limit;
import java.lang.foreign.MemorySegment;

/** Beignet's calls that reach a memory object without a queue, or share it through a file descriptor. */
public final class DirectMemory {
    private static final long[] NO_PROPERTIES = {};

    private DirectMemory() {}

    /** clMapBufferIntel and clMapBufferGTTIntel. They wait for no command. */
    public static MemorySegment map(ClMemory memory) {
        checkMappable(memory);
        memory.addMapping(memory.bytes().address());
        memory.context().observer().exposed(memory);
        return memory.bytes();
    }

    public static void unmap(ClMemory memory) {
        checkMappable(memory);
        if (!memory.removeMapping(memory.bytes().address())) {
            throw new ClException(CL_INVALID_VALUE, "the " + memory.noun() + " is not mapped");
        }
    }

    /** clPinBufferIntel and clUnpinBufferIntel, which have nothing to do: no driver moves this memory. */
    public static void pin(ClMemory memory) {
        checkMappable(memory);
    }

    /** Wraps the whole of a mapped file. The caller unmaps it when the buffer is destroyed. */
    public static ClBuffer importBuffer(ClContext context, MemorySegment mapping) {
        context.checkAlive();
        if (!context.platform().profile().allowsObject(mapping.byteSize())) {
            throw new ClException(CL_INVALID_BUFFER_SIZE, "the file is empty or larger than a buffer may be");
        }
        return new ClBuffer(context, CL_MEM_READ_WRITE, NO_PROPERTIES, new Backing.Lent(mapping));
    }

    /** Wraps a part of a mapped file as a 2-D image. The caller unmaps it when the image is destroyed. */
    public static ClImage importImage(
            ClContext context,
            MemorySegment mapping,
            long offset,
            int type,
            ClImageFormat format,
            long width,
            long height,
            long rowPitch) {
        context.checkAlive();
        context.require("__opencl_c_images");
        if (type != CL_MEM_OBJECT_IMAGE2D) {
            throw new ClException(CL_INVALID_IMAGE_DESCRIPTOR, "only a 2-D image can be made from a file descriptor");
        }
        if (!format.isSupported(type, CL_MEM_READ_WRITE)) {
            throw new ClException(CL_IMAGE_FORMAT_NOT_SUPPORTED, "a 2-D image cannot have the format " + format);
        }
        long widest = context.platform().profile().get(Limit.IMAGE2D_MAX_WIDTH);
        long highest = context.platform().profile().get(Limit.IMAGE2D_MAX_HEIGHT);
        if (Math.min(width, height) < 1 || width > widest || height > highest) {
            throw new ClException(CL_INVALID_IMAGE_SIZE, "the image must be from 1 x 1 to " + widest + " x " + highest);
        }
        long row = width * format.elementSize();
        long pitch = rowPitch == 0 ? row : rowPitch;
        if (pitch < row || pitch % format.elementSize() != 0) {
            throw new ClException(CL_INVALID_IMAGE_DESCRIPTOR, "the row pitch must hold a row and be whole texels");
        }
        if (offset < 0 || pitch > (mapping.byteSize() - offset) / height) {
            throw new ClException(CL_INVALID_IMAGE_SIZE, "the image reaches past the end of the file");
        }
        ImageLayout shape = ImageLayout.plane(width, height, pitch);
        Backing storage = new Backing.Lent(mapping.asSlice(offset, shape.size()));
        return new ClImage(context, CL_MEM_READ_WRITE, NO_PROPERTIES, storage, format, shape);
    }

    /**
     * clGetMemObjectFdIntel: moves an object's bytes into a mapped file of its size, which the caller made and unmaps
     * when the object is destroyed.
     */
    public static void export(ClContext context, ClMemory memory, MemorySegment mapping) {
        context.checkAlive();
        checkMappable(memory);
        if (!memory.context().equals(context)) {
            throw new ClException(CL_INVALID_CONTEXT, "the " + memory.noun() + " belongs to another context");
        }
        if (!memory.moveTo(mapping)) {
            throw new ClException(
                    CL_INVALID_OPERATION,
                    "to be exported, an object must own its memory and have no mapping, child, device address or unfinished command");
        }
    }

    private static void checkMappable(ClMemory memory) {
        memory.checkAlive();
        if (memory instanceof ClPipe) {
            throw new ClException(CL_INVALID_MEM_OBJECT, "the host cannot reach a pipe");
        }
    }
}
