package dev.cruller.runtime.command;

import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_HOST_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;

import dev.cruller.backend.launch.Checking;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.objects.SvmHeap;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The memory besides its arguments that a launch may use, through pointers that it loads or computes.
 *
 * @param buffers those that were declared, by address
 */
public record Reach(ExecInfo declared, NavigableMap<Long, ClBuffer> buffers) {
    private static final Reach NONE = new Reach(ExecInfo.NONE, Collections.emptyNavigableMap());
    private static final Reach UNLIMITED = new Reach(ExecInfo.UNLIMITED, Collections.emptyNavigableMap());

    /** Finds the buffers that the declared addresses lie in now. */
    public static Reach of(ClContext context, ExecInfo declared) {
        if (declared.values().isEmpty()) {
            return declared.isUnlimited() ? UNLIMITED : NONE;
        }
        NavigableMap<Long, ClBuffer> buffers = new TreeMap<>();
        for (long address : declared.get(CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT)) {
            if (context.addressed().find(address) instanceof ClBuffer buffer) {
                buffers.put(buffer.bytes().address(), buffer);
            }
        }
        return new Reach(declared, buffers);
    }

    /** What a launch may do with an allocation that is none of its arguments. */
    Checking.Rights rightsIn(ClContext context, MemorySegment allocation) {
        long start = allocation.address();
        if (buffers.subMap(start, true, start + allocation.byteSize(), false).firstEntry()
                instanceof Map.Entry<Long, ClBuffer> buffer) {
            return rightsOf(buffer.getValue().flags());
        }
        if (context.svm().find(start) != null) {
            return declaresShared(context, allocation) ? rightsOf(context.svm().flagsAt(start)) : Checking.Rights.NONE;
        }
        if (declared.isUnlimited()) {
            return rightsOf(context.addressed().find(start) instanceof ClBuffer buffer ? buffer.flags() : 0);
        }
        return context.isHostMade(allocation) ? Checking.Rights.NONE : Checking.Rights.READ_WRITE;
    }

    private boolean declaresShared(ClContext context, MemorySegment allocation) {
        return declared.isUnlimited()
                || declared.pointsInto(CL_KERNEL_EXEC_INFO_SVM_PTRS, allocation)
                || declared.pointsInto(CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL, allocation)
                // The three flags are in the order of the three types.
                || (context.svm().unifiedAt(allocation.address()) instanceof SvmHeap.Unified unified
                        && !declared.get(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL
                                        + unified.type()
                                        - CL_MEM_TYPE_HOST_INTEL)
                                .isEmpty());
    }

    /** What the flags of a buffer or of an SVM allocation let a kernel do. */
    public static Checking.Rights rightsOf(long flags) {
        if ((flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) == 0) {
            return Checking.Rights.READ_WRITE;
        }
        return (flags & CL_MEM_READ_ONLY) != 0 ? Checking.Rights.READ_ONLY : Checking.Rights.WRITE_ONLY;
    }
}
