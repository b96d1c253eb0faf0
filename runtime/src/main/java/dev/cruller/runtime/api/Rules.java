package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;
import static dev.cruller.runtime.Cl.CL_MEM_COPY_OVERLAP;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_NO_ACCESS;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
import static dev.cruller.runtime.Cl.CL_MIGRATE_MEM_OBJECT_HOST;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ContextObject;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The checks that many calls share. */
final class Rules {
    private Rules() {}

    static void require(boolean holds, int code, String rule) {
        if (!holds) {
            throw new ClException(code, rule);
        }
    }

    static ClException unknownQuery(String about, int name) {
        return new ClException(CL_INVALID_VALUE, hex(name) + " is not a query about " + about);
    }

    static String hex(long value) {
        return "0x" + Long.toHexString(value);
    }

    static void knownFlags(long flags, long known, String what) {
        if ((flags & ~known) != 0) {
            throw new ClException(CL_INVALID_VALUE, hex(flags & ~known) + " is not allowed in " + what);
        }
    }

    static void sameContext(ClContext context, ContextObject object) {
        if (!object.context().equals(context)) {
            throw new ClException(CL_INVALID_CONTEXT, "the " + object.noun() + " belongs to another context");
        }
    }

    static void among(List<ClDevice> devices, ClDevice device, String owner) {
        device.checkAlive();
        if (!devices.contains(device)) {
            throw new ClException(CL_INVALID_DEVICE, "the device is not one of the " + owner + "'s");
        }
    }

    static ClBuffer buffer(ClMemory memory) {
        return kind(memory, ClBuffer.class, "a buffer");
    }

    static ClImage image(ClMemory memory) {
        return kind(memory, ClImage.class, "an image");
    }

    static <T extends ClMemory> T kind(ClMemory memory, Class<T> kind, String wanted) {
        memory.checkAlive();
        if (!kind.isInstance(memory)) {
            throw new ClException(CL_INVALID_MEM_OBJECT, "the " + memory.noun() + " is not " + wanted);
        }
        return kind.cast(memory);
    }

    /** The first three checks of a command on a buffer. */
    static ClBuffer buffer(ClQueue queue, ClMemory memory) {
        queue.checkAlive();
        ClBuffer buffer = buffer(memory);
        sameContext(queue.context(), buffer);
        return buffer;
    }

    /** The first three checks of a command on an image. */
    static ClImage image(ClQueue queue, ClMemory memory) {
        queue.checkAlive();
        ClImage image = image(memory);
        sameContext(queue.context(), image);
        return image;
    }

    /** Whether an unsigned range lies within a length. Nothing here can overflow. */
    static boolean fits(long offset, long size, long length) {
        return offset >= 0 && size >= 0 && size <= length && offset <= length - size;
    }

    /** A range of a segment, which messages name. */
    static MemorySegment range(MemorySegment whole, long offset, long size, String name) {
        if (!fits(offset, size, whole.byteSize())) {
            throw new ClException(
                    CL_INVALID_VALUE,
                    Long.toUnsignedString(size) + " bytes at offset " + Long.toUnsignedString(offset)
                            + " do not fit in the " + name + ", which has " + whole.byteSize());
        }
        return whole.asSlice(offset, size);
    }

    static boolean isNull(MemorySegment pointer) {
        return pointer.isNative() && pointer.address() == 0;
    }

    /** Host memory that a command will read or write. */
    static MemorySegment host(ClContext context, MemorySegment host, boolean written) {
        require(!isNull(host), CL_INVALID_VALUE, "the host pointer is null");
        require(host.scope().isAlive(), CL_INVALID_VALUE, "the host memory has been freed");
        require(!written || !host.isReadOnly(), CL_INVALID_VALUE, "the host memory is read-only");
        return context.svm().bound(host);
    }

    /** A value that the call itself reads through a pointer of the host's. */
    static MemorySegment value(ClContext context, MemorySegment pointer, long size, String name) {
        MemorySegment value = range(context.svm().bound(pointer), 0, size, name);
        if (size > 0 && value.isNative() && context.svm().find(value.address()) != null) {
            context.observer().readingShared(value, name);
        }
        return value;
    }

    static void hostMayRead(ClMemory memory) {
        require(
                !memory.has(CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS),
                CL_INVALID_OPERATION,
                "the host may not read an object made with CL_MEM_HOST_WRITE_ONLY or CL_MEM_HOST_NO_ACCESS");
    }

    static void hostMayWrite(ClMemory memory) {
        require(
                !memory.has(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS),
                CL_INVALID_OPERATION,
                "the host may not write an object made with CL_MEM_HOST_READ_ONLY or CL_MEM_HOST_NO_ACCESS");
    }

    static void mapFlags(long flags) {
        knownFlags(flags, CL_MAP_READ | CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION, "map flags");
        require(
                (flags & CL_MAP_WRITE_INVALIDATE_REGION) == 0 || flags == CL_MAP_WRITE_INVALIDATE_REGION,
                CL_INVALID_VALUE,
                "CL_MAP_WRITE_INVALIDATE_REGION excludes CL_MAP_READ and CL_MAP_WRITE");
    }

    static void migrationFlags(long flags) {
        knownFlags(flags, CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, "migration flags");
    }

    /** A copy of a fill pattern, which the host may reuse as soon as the call returns. */
    static byte[] pattern(ClContext context, MemorySegment pattern, long patternSize, long start, long size) {
        require(!isNull(pattern), CL_INVALID_VALUE, "the pattern is null");
        require(
                patternSize > 0 && patternSize <= 128 && Long.bitCount(patternSize) == 1,
                CL_INVALID_VALUE,
                "the pattern's size must be a power of two from 1 to 128");
        require(
                ((start | size) & (patternSize - 1)) == 0,
                CL_INVALID_VALUE,
                "the start and the size of a fill must be multiples of the pattern's size");
        return value(context, pattern, patternSize, "pattern").toArray(JAVA_BYTE);
    }

    static void disjoint(Box source, Box target) {
        require(!source.overlaps(target), CL_MEM_COPY_OVERLAP, "the source and the target of the copy overlap");
    }

    /** A copy between two objects, which may be one or parts of one. */
    static Command copy(int type, ClMemory from, Box source, ClMemory to, Box target) {
        if (from.root().equals(to.root())) {
            disjoint(source, target);
        }
        return new Command.Copy(type, from, source, to, target);
    }
}
