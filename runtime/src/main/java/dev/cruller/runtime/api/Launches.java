package dev.cruller.runtime.api;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class Launches {
    /** Each array is null or has a value for each dimension; with bad dimensions, pass null. */
    public static ClEvent ndRange(ClQueue queue, ClKernel kernel, int dimensions, long @Nullable [] offset, long @Nullable [] global, long @Nullable [] local, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    public static ClEvent task(ClQueue queue, ClKernel kernel, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    /** The caller's function reads the buffers through bytes(); they live until it ends. */
    public static ClEvent nativeKernel(ClQueue queue, Runnable function, List<ClMemory> buffers, List<ClEvent> waits) {
        throw new UnsupportedOperationException();
    }

    /** The local size that a launch without one gets (clGetKernelSuggestedLocalWorkSizeKHR). */
    public static Extent suggestedLocalSize(ClQueue queue, ClKernel kernel, int dimensions, long @Nullable [] offset, long @Nullable [] global) {
        throw new UnsupportedOperationException();
    }

}
