package dev.cruller.runtime.watch;

import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_BUFFER_TO_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_COPY_IMAGE_TO_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_FILL_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MAP_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_READ_IMAGE;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMCPY;
import static dev.cruller.runtime.Cl.CL_COMMAND_SVM_MEMFILL;
import static dev.cruller.runtime.Cl.CL_COMMAND_UNMAP_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_BUFFER_RECT;
import static dev.cruller.runtime.Cl.CL_COMMAND_WRITE_IMAGE;

import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClObject;
import java.lang.foreign.MemorySegment;

/** What findings call objects and commands. */
final class Names {
    static final String SHARED = "SVM allocation";

    private Names() {}

    static String of(ClObject object) {
        String noun = ("aeiou".indexOf(object.noun().charAt(0)) < 0 ? "a " : "an ") + object.noun();
        return switch (object) {
            case ClKernel kernel -> "kernel " + kernel.signature().name();
            case ClMemory memory -> noun + " of " + memory.size() + " bytes";
            default -> noun;
        };
    }

    static String ofShared(MemorySegment allocation) {
        return "an " + SHARED + " of " + allocation.byteSize() + " bytes";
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
                    CL_COMMAND_SVM_MEMCPY -> "a copy";
            case CL_COMMAND_FILL_BUFFER, CL_COMMAND_FILL_IMAGE, CL_COMMAND_SVM_MEMFILL -> "a fill";
            case CL_COMMAND_MAP_BUFFER, CL_COMMAND_MAP_IMAGE -> "a map";
            case CL_COMMAND_UNMAP_MEM_OBJECT -> "an unmap";
            default -> "a command";
        };
    }
}
