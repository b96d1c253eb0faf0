package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;

import dev.cruller.backend.launch.Argument;

/** A buffer or a sub-buffer. */
public final class ClBuffer extends ClMemory {
    public ClBuffer(ClContext context, long flags, long[] properties, Backing storage) {
        super(context, flags, properties, storage);
    }

    @Override
    public String noun() {
        return "buffer";
    }

    @Override
    public int type() {
        return CL_MEM_OBJECT_BUFFER;
    }

    /** A sub-buffer is bounded by itself, except in SVM, where a pointer may lead from one into its siblings. */
    @Override
    Argument argument() {
        ClMemory whole = parent();
        if (whole != null && has(CL_MEM_USE_HOST_PTR) && context().svm().find(bytes().address()) != null) {
            return new Argument.Memory(whole.bytes(), offset());
        }
        return new Argument.Memory(bytes(), 0);
    }
}
