package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_FREE;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MAP;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMCPY;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMFILL;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MIGRATE_MEM;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_UNMAP;
import static dev.cruller.runtime.Cl.CL_INVALID_BUFFER_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_ATOMICS;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls about shared virtual memory.  */
public final class Svm {
    private static final String OUTSIDE = "the range is not inside an SVM allocation of the context";

    private Svm() {}

    public static MemorySegment allocate(ClContext context, long flags, long size, int alignment) {
        context.checkAlive();
        requireSvm(context);
        Rules.knownFlags(
                flags, MemoryFlags.KERNEL_ACCESS | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, "SVM flags");
        MemoryFlags.checkKernelAccess(flags);
        Rules.require(
                (flags & CL_MEM_SVM_ATOMICS) == 0 || (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0,
                CL_INVALID_VALUE,
                "CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER");
        Profile profile = context.platform().profile();

        Rules.require(
                (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) == 0 || profile.has(Capability.FINE_GRAIN_SVM),
                CL_INVALID_VALUE,
                "the device's profile has no fine-grain SVM");
        Rules.require(
                (flags & CL_MEM_SVM_ATOMICS) == 0 || profile.has(Capability.SVM_ATOMICS),
                CL_INVALID_VALUE,
                "the device's profile has no SVM atomics");
        return make(context, flags, size, alignment);
    }

    static MemorySegment make(ClContext context, long flags, long size, int alignment) {
        Buffers.checkSize(context, size, CL_INVALID_BUFFER_SIZE);
        Rules.require(
                alignment >= 0 && alignment <= MemoryPool.ALIGNMENT && Integer.bitCount(alignment) <= 1,
                CL_INVALID_VALUE,
                "the alignment must be zero or a power of two up to " + MemoryPool.ALIGNMENT);
        MemorySegment bytes = context.svm().allocate(size, flags);
        context.observer().allocatedShared(bytes, flags);
        return bytes;
    }

    public static void free(ClContext context, long address) {
        context.checkAlive();
        if (context.svm().find(address) instanceof MemorySegment bytes && bytes.address() == address) {
            context.observer().freeingShared(bytes, context.svm().flagsAt(address));
        }
        Rules.require(
                address == 0 || context.svm().free(address),
                CL_INVALID_VALUE,
                "no SVM allocation of the context starts at that address");
    }

    /** The callback, if there is one, runs in place of freeing. */
    public static Command freeLater(ClQueue queue, long[] addresses, @Nullable Runnable callback) {
        queue.checkAlive();
        requireSvm(queue.context());
        long[] freed = addresses.clone();
        ClContext context = queue.context();
        Runnable freeAll = () -> Arrays.stream(freed).forEach(address -> free(context, address));
        return new Command.HostCall(CL_COMMAND_SVM_FREE, List.of(), callback == null ? freeAll : callback);
    }

    public static Command copy(ClQueue queue, MemorySegment target, MemorySegment source, long size) {
        queue.checkAlive();
        requireSvm(queue.context());
        return copy(CL_COMMAND_SVM_MEMCPY, queue, target, source, size);
    }

    static Command copy(int type, ClQueue queue, MemorySegment target, MemorySegment source, long size) {
        Box to = row(queue, target, size, true);
        Box from = row(queue, source, size, false);
        Rules.disjoint(from, to);
        return new Command.Copy(type, null, from, null, to);
    }

    public static Command fill(
            ClQueue queue, MemorySegment target, MemorySegment pattern, long patternSize, long size) {
        queue.checkAlive();
        requireSvm(queue.context());
        return fill(CL_COMMAND_SVM_MEMFILL, queue, target, pattern, patternSize, size);
    }

    static Command fill(
            int type, ClQueue queue, MemorySegment target, MemorySegment pattern, long patternSize, long size) {
        Box filled = row(queue, target, size, true);
        byte[] bytes = Rules.pattern(queue.context(), pattern, patternSize, target.address(), size);
        return new Command.Fill(type, null, filled, bytes);
    }

    public static Command.Map map(ClQueue queue, long flags, long address, long size) {
        queue.checkAlive();
        requireSvm(queue.context());
        Rules.require(size != 0, CL_INVALID_VALUE, "the range to map is empty");
        MemorySegment region = checkInside(queue.context(), address, size);
        Rules.mapFlags(flags);
        return new Command.Map(CL_COMMAND_SVM_MAP, null, flags, Box.of(region), region);
    }

    public static Command unmap(ClQueue queue, long address) {
        queue.checkAlive();
        requireSvm(queue.context());
        checkInside(queue.context(), address, 1);
        return new Command.Unmap(CL_COMMAND_SVM_UNMAP, null, address);
    }

    public static Command migrate(ClQueue queue, long[] addresses, long @Nullable [] sizes, long flags) {
        queue.checkAlive();
        requireSvm(queue.context());
        Rules.require(addresses.length > 0, CL_INVALID_VALUE, "there are no pointers to migrate");
        List<MemorySegment> moved = new ArrayList<>();
        for (int i = 0; i < addresses.length; i++) {
            MemorySegment part = checkInside(queue.context(), addresses[i], sizes == null ? 0 : sizes[i]);
            // A size of zero stands for the whole allocation.
            moved.add(
                    part.byteSize() == 0
                            ? Objects.requireNonNull(queue.context().svm().find(addresses[i]))
                            : part);
        }
        Rules.migrationFlags(flags);
        return new Command.Migrate(CL_COMMAND_SVM_MIGRATE_MEM, List.of(), MemoryObjects.discarded(flags, moved));
    }

    static void requireSvm(ClContext context) {
        Rules.require(
                context.platform().profile().has(Capability.SVM),
                CL_INVALID_OPERATION,
                "the device's profile has no SVM");
    }

    /** A range that must lie in one allocation. */
    static MemorySegment checkInside(ClContext context, long address, long size) {
        MemorySegment allocation = context.svm().find(address);
        if (allocation == null || !Rules.fits(address - allocation.address(), size, allocation.byteSize())) {
            throw new ClException(CL_INVALID_VALUE, OUTSIDE);
        }
        return allocation.asSlice(address - allocation.address(), size);
    }

    private static Box row(ClQueue queue, MemorySegment pointer, long size, boolean written) {
        return Box.of(Rules.range(Rules.host(queue.context(), pointer, written), 0, size, "memory at the pointer"));
    }
}
