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

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Transfer;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.memory.MemoryPool;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Profile;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls about shared virtual memory. Mapping and migrating move nothing, and only order commands. */
public final class Svm {
    private static final String OUTSIDE = "the range is not inside an SVM allocation of the context";

    private Svm() {}

    public static MemorySegment allocate(ClContext context, long flags, long size, int alignment) {
        context.checkAlive();
        requireSvm(context);
        Checks.knownFlags(
                flags, MemoryFlags.KERNEL_ACCESS | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, "SVM flags");
        MemoryFlags.checkKernelAccess(flags);
        Checks.require(
                (flags & CL_MEM_SVM_ATOMICS) == 0 || (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0,
                CL_INVALID_VALUE,
                "CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER");
        Profile profile = context.platform().profile();

        Checks.require(
                (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) == 0 || profile.has(Capability.FINE_GRAIN_SVM),
                CL_INVALID_VALUE,
                "the device's profile has no fine-grain SVM");
        Buffers.checkSize(context, size, CL_INVALID_BUFFER_SIZE);
        Checks.require(
                alignment >= 0 && alignment <= MemoryPool.ALIGNMENT && Integer.bitCount(alignment) <= 1,
                CL_INVALID_VALUE,
                "the alignment must be zero or a power of two up to " + MemoryPool.ALIGNMENT);
        MemorySegment bytes = context.svm().allocate(size);
        context.watcher().allocatedShared(bytes);
        return bytes;
    }

    public static void free(ClContext context, long address) {
        context.checkAlive();
        if (context.svm().find(address) instanceof MemorySegment bytes && bytes.address() == address) {
            context.watcher().freeingShared(bytes);
        }
        Checks.require(
                address == 0 || context.svm().free(address),
                CL_INVALID_VALUE,
                "no SVM allocation of the context starts at that address");
    }

    /** The callback, if there is one, runs in place of freeing. */
    public static ClEvent enqueueFree(
            ClQueue queue, long[] addresses, @Nullable Runnable callback, List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        long[] freed = addresses.clone();
        return Checks.enqueue(queue, CL_COMMAND_SVM_FREE, false, List.of(), waits, event -> {
            if (callback != null) {
                callback.run();
                return;
            }
            for (long address : freed) {
                free(queue.context(), address);
            }
        });
    }

    public static ClEvent copy(
            ClQueue queue,
            boolean blocking,
            MemorySegment target,
            MemorySegment source,
            long size,
            List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        Box to = row(queue, Checks.host(target, blocking, true), size);
        Box from = row(queue, Checks.host(source, blocking, false), size);
        Checks.disjoint(from, to);
        return Checks.enqueue(queue, CL_COMMAND_SVM_MEMCPY, blocking, List.of(), waits, new Transfer.Copy(from, to));
    }

    public static ClEvent fill(
            ClQueue queue,
            MemorySegment target,
            MemorySegment pattern,
            long patternSize,
            long size,
            List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        Box filled = row(queue, Checks.host(target, false, true), size);
        byte[] bytes = Checks.pattern(pattern, patternSize, target.address(), size);
        return Checks.enqueue(queue, CL_COMMAND_SVM_MEMFILL, false, List.of(), waits, new Transfer.Fill(filled, bytes));
    }

    public static ClEvent map(
            ClQueue queue, boolean blocking, long flags, long address, long size, List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        Checks.require(size != 0, CL_INVALID_VALUE, "the range to map is empty");
        checkInside(queue.context(), address, size);
        Checks.mapFlags(flags);
        return Checks.enqueue(queue, CL_COMMAND_SVM_MAP, blocking, List.of(), waits, Work.NOTHING);
    }

    public static ClEvent unmap(ClQueue queue, long address, List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        checkInside(queue.context(), address, 1);
        return Checks.enqueue(queue, CL_COMMAND_SVM_UNMAP, false, List.of(), waits, Work.NOTHING);
    }

    public static ClEvent migrate(
            ClQueue queue, long[] addresses, long @Nullable [] sizes, long flags, List<ClEvent> waits) {
        queue.checkAlive();
        requireSvm(queue.context());
        Checks.require(addresses.length > 0, CL_INVALID_VALUE, "there are no pointers to migrate");
        for (int i = 0; i < addresses.length; i++) {
            checkInside(queue.context(), addresses[i], sizes == null ? 0 : sizes[i]);
        }
        Checks.migrationFlags(flags);
        return Checks.enqueue(queue, CL_COMMAND_SVM_MIGRATE_MEM, false, List.of(), waits, Work.NOTHING);
    }

    static void requireSvm(ClContext context) {
        Checks.require(
                context.platform().profile().has(Capability.SVM),
                CL_INVALID_OPERATION,
                "the device's profile has no SVM");
    }

    /** Whether a range either starts outside every allocation, and so is the host's own, or ends inside the same. */
    static boolean staysInside(ClContext context, MemorySegment pointer, long size) {
        MemorySegment allocation = pointer.isNative() ? context.svm().find(pointer.address()) : null;
        return allocation == null || Checks.fits(pointer.address() - allocation.address(), size, allocation.byteSize());
    }

    static void checkInside(ClContext context, long address, long size) {
        MemorySegment allocation = context.svm().find(address);
        Checks.require(
                allocation != null && Checks.fits(address - allocation.address(), size, allocation.byteSize()),
                CL_INVALID_VALUE,
                OUTSIDE);
    }

    private static Box row(ClQueue queue, MemorySegment pointer, long size) {
        Checks.require(staysInside(queue.context(), pointer, size), CL_INVALID_VALUE, OUTSIDE);
        return Box.of(Checks.range(pointer, 0, size, "memory"));
    }
}
