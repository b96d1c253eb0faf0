package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_MEMADVISE_INTEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_MEMCPY_INTEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_MEMFILL_INTEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_MIGRATEMEM_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_BASE_PTR_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_DEVICE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_FLAGS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_SIZE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_TYPE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_ALLOC_WRITE_COMBINED_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_DEVICE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_SHARED_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_UNKNOWN_INTEL;

import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.objects.SvmHeap;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code cl_intel_unified_shared_memory}. Host and shared allocations are fine-grain SVM, and a device's are
 * coarse-grain SVM that is never mapped, so all have the checks of SVM.
 */
public final class UnifiedMemory {
    public static final String EXTENSION = "cl_intel_unified_shared_memory";

    private static final long PLACEMENTS =
            CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL | CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
    private static final SvmHeap.Unified UNKNOWN = new SvmHeap.Unified(CL_MEM_TYPE_UNKNOWN_INTEL, null, 0);

    private UnifiedMemory() {}

    /** Takes a {@code cl_unified_shared_memory_type_intel}. Only a device's allocation must have a device. */
    public static MemorySegment allocate(
            ClContext context, int type, @Nullable ClDevice device, long[] properties, long size, int alignment) {
        checkOffered(context);
        if (device != null) {
            Rules.among(context.devices(), device, "context");
        }
        long flags = new PropertyList(properties, CL_INVALID_PROPERTY, CL_MEM_ALLOC_FLAGS_INTEL)
                .get(CL_MEM_ALLOC_FLAGS_INTEL, 0);
        long allowed = CL_MEM_ALLOC_WRITE_COMBINED_INTEL | (type == CL_MEM_TYPE_SHARED_INTEL ? PLACEMENTS : 0);
        Rules.require(
                (flags & ~allowed) == 0 && (flags & PLACEMENTS) != PLACEMENTS,
                CL_INVALID_PROPERTY,
                Rules.hex(flags) + " are not flags of this kind of allocation");
        long grain = type == CL_MEM_TYPE_DEVICE_INTEL ? SvmHeap.NEVER_MAPPED : CL_MEM_SVM_FINE_GRAIN_BUFFER;
        MemorySegment bytes = Svm.make(context, CL_MEM_READ_WRITE | SvmHeap.UNIFIED | grain, size, alignment);
        context.svm().setUnified(bytes, new SvmHeap.Unified(type, device, flags));
        return bytes;
    }

    /** A kernel may follow a pointer into any allocation, so to wait is to wait for all queues. */
    public static void free(ClContext context, long address, boolean waits) {
        checkOffered(context);
        Rules.require(
                address == 0 || context.svm().unifiedAt(address) != null,
                CL_INVALID_VALUE,
                "no unified allocation of the context starts at that address");
        if (waits && address != 0) {
            context.queues().forEach(queue -> ((ClQueue) queue).drain());
        }
        Svm.free(context, address);
    }

    public static Info info(ClContext context, long address, int name) {
        checkOffered(context);
        MemorySegment bytes = MemorySegment.NULL;
        SvmHeap.Unified unified = UNKNOWN;
        if (context.svm().find(address) instanceof MemorySegment found
                && address < found.address() + found.byteSize()
                && context.svm().unifiedAt(found.address()) instanceof SvmHeap.Unified known) {
            bytes = found;
            unified = known;
        }
        return switch (name) {
            case CL_MEM_ALLOC_TYPE_INTEL -> new Info.Int32(unified.type());
            case CL_MEM_ALLOC_BASE_PTR_INTEL -> new Info.Int64(bytes.address());
            case CL_MEM_ALLOC_SIZE_INTEL -> new Info.Int64(bytes.byteSize());
            case CL_MEM_ALLOC_DEVICE_INTEL -> new Info.Handle(unified.device());
            case CL_MEM_ALLOC_FLAGS_INTEL -> new Info.Int64(unified.flags());
            default -> throw Rules.unknownQuery("an allocation", name);
        };
    }

    /** Any pointer may be passed. One that is in no allocation faults when the kernel uses it. */
    public static void setArgument(ClKernel kernel, int index, long address) {
        kernel.checkAlive();
        checkOffered(kernel.context());
        kernel.bind(index, KernelArguments.pointer(kernel, index, address));
    }

    public static Command copy(ClQueue queue, MemorySegment target, MemorySegment source, long size) {
        checkOffered(queue);
        return Svm.copy(CL_COMMAND_MEMCPY_INTEL, queue, target, source, size);
    }

    public static Command fill(
            ClQueue queue, MemorySegment target, MemorySegment pattern, long patternSize, long size) {
        checkOffered(queue);
        return Svm.fill(CL_COMMAND_MEMFILL_INTEL, queue, target, pattern, patternSize, size);
    }

    public static Command migrate(ClQueue queue, long address, long size, long flags) {
        checkOffered(queue);
        Rules.migrationFlags(flags);
        List<MemorySegment> moved = queue.context().svm().find(address) == null
                ? List.of()
                : List.of(Svm.checkInside(queue.context(), address, size));
        return new Command.Migrate(CL_COMMAND_MIGRATEMEM_INTEL, List.of(), MemoryObjects.discarded(flags, moved));
    }

    /** The extension defines no advice yet. */
    public static Command advise(ClQueue queue, int advice) {
        checkOffered(queue);
        Rules.require(advice == 0, CL_INVALID_VALUE, Rules.hex(advice) + " is not advice that the device knows");
        return new Command.Migrate(CL_COMMAND_MEMADVISE_INTEL, List.of(), List.of());
    }

    private static void checkOffered(ClObject object) {
        object.checkAlive();
        Objects.requireNonNull(object.context()).require(EXTENSION);
    }
}
