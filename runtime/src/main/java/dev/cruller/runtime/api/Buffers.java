package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MISALIGNED_SUB_BUFFER_OFFSET;

import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.Storage;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import java.lang.foreign.MemorySegment;

/** The calls that create buffers. */
public final class Buffers {
    private Buffers() {}

    public static ClBuffer create(ClContext context, long[] properties, long flags, long size, MemorySegment host) {
        context.checkAlive();
        PropertyList.requireEmpty(properties);
        MemoryFlags.check(flags, 0);
        checkSize(context, size, CL_INVALID_BUFFER_SIZE);
        MemoryFlags.checkHostPointer(flags, host);
        if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
            Checks.require(
                    Svm.staysInside(context, host, size),
                    CL_INVALID_BUFFER_SIZE,
                    "the buffer reaches past the end of its SVM allocation");
        }
        ClBuffer buffer = new ClBuffer(context, flags, properties, MemoryFlags.storage(flags, size, host, size));
        if ((flags & CL_MEM_COPY_HOST_PTR) != 0) {
            MemorySegment.copy(host, 0, buffer.bytes(), 0, size);
        }
        if ((flags & CL_MEM_USE_HOST_PTR) == 0) {
            context.watcher().allocated(buffer.bytes(), (flags & CL_MEM_COPY_HOST_PTR) != 0);
        }
        return buffer;
    }

    public static ClBuffer createSubBuffer(ClMemory buffer, long flags, int createType, long origin, long size) {
        ClBuffer parent = Checks.buffer(buffer);
        Checks.require(parent.parent() == null, CL_INVALID_MEM_OBJECT, "the buffer is itself a sub-buffer");
        MemoryFlags.check(flags, 0);
        long inherited = MemoryFlags.inherit(flags, parent);
        Checks.require(
                createType == CL_BUFFER_CREATE_TYPE_REGION,
                CL_INVALID_VALUE,
                "the only type of sub-buffer is CL_BUFFER_CREATE_TYPE_REGION");
        Checks.require(size != 0, CL_INVALID_BUFFER_SIZE, "the sub-buffer is empty");
        Checks.range(parent.bytes(), origin, size, "buffer");
        long alignment = parent.context().platform().profile().get(Limit.MEM_BASE_ADDR_ALIGN) / Byte.SIZE;
        Checks.require(
                origin % alignment == 0,
                CL_MISALIGNED_SUB_BUFFER_OFFSET,
                "a sub-buffer's origin must be a multiple of " + alignment + " bytes");
        return new ClBuffer(parent.context(), inherited, PropertyList.NONE, new Storage.Part(parent, origin, size));
    }

    static void checkSize(ClContext context, long size, int code) {
        Profile profile = context.platform().profile();
        if (!profile.allowsObject(size)) {
            throw new ClException(
                    code,
                    "the size is " + Long.toUnsignedString(size) + " bytes, but must be from 1 to "
                            + profile.get(Limit.MAX_MEM_ALLOC_SIZE));
        }
    }
}
