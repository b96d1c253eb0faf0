package dev.cruller.runtime.api;

import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClObject;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

public final class KernelArguments {
    /** clSetKernelArg. The function gives the live object for a handle, or null. */
    public static void set(ClKernel kernel, int index, long size, MemorySegment value, LongFunction<@Nullable ClObject> handles) {
        throw new UnsupportedOperationException();
    }

    /** Copies the whole segment. */
    public static void setValue(ClKernel kernel, int index, MemorySegment value) {
        throw new UnsupportedOperationException();
    }

    /** A buffer, image, pipe, sampler or accelerator; null for a null pointer. */
    public static void setObject(ClKernel kernel, int index, @Nullable ClObject object) {
        throw new UnsupportedOperationException();
    }

    public static void setLocal(ClKernel kernel, int index, long size) {
        throw new UnsupportedOperationException();
    }

    public static void setSvm(ClKernel kernel, int index, long address) {
        throw new UnsupportedOperationException();
    }

}
