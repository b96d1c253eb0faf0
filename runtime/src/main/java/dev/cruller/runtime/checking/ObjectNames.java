package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMMAND_COMMAND_BUFFER_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_TO_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE_TO_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_MARKER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MEMCPY_INTEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_MEMFILL_INTEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MAP;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMCPY;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMFILL;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_UNMAP;
import static dev.cruller.runtime.Cl.CL_COMMAND_UNMAP_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_IMAGE;

import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.SvmHeap;
import java.lang.foreign.MemorySegment;

/** What findings call objects and commands. */
final class ObjectNames {
    static final String HOST = "the host's memory";

    private ObjectNames() {}

    static String of(ClObject object) {
        String noun = ("aeiou".indexOf(object.noun().charAt(0)) < 0 ? "a " : "an ") + object.noun();
        return switch (object) {
            case ClKernel kernel -> "kernel " + kernel.signature().title();
            case ClMemory memory -> noun + " of " + memory.size() + " bytes";
            default -> noun;
        };
    }

    /** What one kind of shared memory is called, going by its flags. */
    static String sharedNoun(long flags) {
        return (flags & SvmHeap.UNIFIED) == 0 ? "SVM allocation" : "USM allocation";
    }

    static String ofShared(MemorySegment allocation, long flags) {
        return ((flags & SvmHeap.UNIFIED) == 0 ? "an " : "a ") + sharedNoun(flags) + " of " + allocation.byteSize()
                + " bytes";
    }

    /** @param type a {@code cl_command_type} */
    static String ofCommand(int type) {
        return switch (type) {
            case CL_COMMAND_READ_BUFFER, CL_COMMAND_READ_BUFFER_RECT, CL_COMMAND_READ_IMAGE -> "a transfer to the host";
            case CL_COMMAND_WRITE_BUFFER, CL_COMMAND_WRITE_BUFFER_RECT, CL_COMMAND_WRITE_IMAGE ->
                "a transfer from the host";
            case CL_COMMAND_COPY_BUFFER,
                    CL_COMMAND_COPY_BUFFER_RECT,
                    CL_COMMAND_COPY_IMAGE,
                    CL_COMMAND_COPY_IMAGE_TO_BUFFER,
                    CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                    CL_COMMAND_SVM_MEMCPY,
                    CL_COMMAND_MEMCPY_INTEL -> "a copy";
            case CL_COMMAND_FILL_BUFFER, CL_COMMAND_FILL_IMAGE, CL_COMMAND_SVM_MEMFILL, CL_COMMAND_MEMFILL_INTEL ->
                "a fill";
            case CL_COMMAND_MAP_BUFFER, CL_COMMAND_MAP_IMAGE, CL_COMMAND_SVM_MAP -> "a map";
            case CL_COMMAND_UNMAP_MEM_OBJECT, CL_COMMAND_SVM_UNMAP -> "an unmap";
            case CL_COMMAND_MARKER -> "a marker";
            case CL_COMMAND_BARRIER -> "a barrier";
            case CL_COMMAND_COMMAND_BUFFER_KHR -> "a command buffer";
            default -> "a command";
        };
    }
}
