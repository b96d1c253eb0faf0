package dev.cruller.runtime.intel;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.Info;
import java.lang.foreign.MemorySegment;

public final class Accelerators {
    public static ClAccelerator create(ClContext context, int type, long size, MemorySegment descriptor) {
        throw new UnsupportedOperationException();
    }

    public static Info info(ClAccelerator accelerator, int name) {
        throw new UnsupportedOperationException();
    }

}
