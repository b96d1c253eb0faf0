package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MISALIGNED_SUB_BUFFER_OFFSET;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.Backing;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import java.lang.foreign.MemorySegment;

/** The calls that create buffers. */
public final class Buffers {
    private Buffers() {}

    public static ClBuffer create(ClContext context, long[] properties, long flags, long size, MemorySegment host) {
        context.checkAlive();
        boolean isAddressed = DeviceAddresses.isAskedFor(context, properties);
        MemoryFlags.check(flags, 0);
        checkSize(context, size, CL_INVALID_BUFFER_SIZE);
        MemoryFlags.checkHostPointer(flags, host);
        Rules.require(
                context.svm().find(host.address()) == null
                        || context.svm().bound(host).byteSize() >= size,
                CL_INVALID_BUFFER_SIZE,
                "the buffer reaches past the end of its SVM allocation");
        ClBuffer buffer =
                new ClBuffer(context, flags, properties, MemoryFlags.storage(context, flags, size, host, size));
        MemoryFlags.initialize(buffer, host, size);
        if (isAddressed) {
            buffer.fixAddress();
        }
        return buffer;
    }

    /** For the Java API: a buffer that is the given memory, even if the checks keep the device's apart from the host's. */
    public static ClBuffer wrap(ClContext context, long access, MemorySegment memory) {
        context.checkAlive();
        MemoryFlags.check(access, 0);
        checkSize(context, memory.byteSize(), CL_INVALID_BUFFER_SIZE);
        return new ClBuffer(context, access | CL_MEM_USE_HOST_PTR, PropertyList.NONE, new Backing.Lent(memory));
    }

    public static ClBuffer createSubBuffer(ClMemory buffer, long flags, int createType, long origin, long size) {
        ClBuffer parent = Rules.buffer(buffer);
        Rules.require(parent.parent() == null, CL_INVALID_MEM_OBJECT, "the buffer is itself a sub-buffer");
        MemoryFlags.check(flags, 0);
        long inherited = MemoryFlags.inherit(flags, parent);
        Rules.require(
                createType == CL_BUFFER_CREATE_TYPE_REGION,
                CL_INVALID_VALUE,
                "the only type of sub-buffer is CL_BUFFER_CREATE_TYPE_REGION");
        Rules.require(size != 0, CL_INVALID_BUFFER_SIZE, "the sub-buffer is empty");
        Rules.range(parent.bytes(), origin, size, "buffer");
        long alignment = parent.context().platform().profile().get(Limit.MEM_BASE_ADDR_ALIGN) / Byte.SIZE;
        Rules.require(
                origin % alignment == 0,
                CL_MISALIGNED_SUB_BUFFER_OFFSET,
                "a sub-buffer's origin must be a multiple of " + alignment + " bytes");
        return new ClBuffer(parent.context(), inherited, PropertyList.NONE, new Backing.Part(parent, origin, size));
    }

    public static void checkSize(ClContext context, long size, int code) {
        Profile profile = context.platform().profile();
        if (!profile.allowsObject(size)) {
            throw new ClException(
                    code,
                    "the size is " + Long.toUnsignedString(size) + " bytes, but must be from 1 to "
                            + profile.get(Limit.MAX_MEM_ALLOC_SIZE));
        }
    }
}
