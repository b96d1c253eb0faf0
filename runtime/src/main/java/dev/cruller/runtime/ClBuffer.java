package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_BUFFER;

import dev.cruller.backend.launch.Argument;

/** A buffer or a sub-buffer. */
public final class ClBuffer extends ClMemory {
    public ClBuffer(ClContext context, long flags, long[] properties, Storage storage) {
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

    @Override
    Argument argument() {
        return new Argument.Memory(bytes(), 0);
    }
}
