package dev.cruller.backend.check;

import dev.cruller.ir.MemoryModel;
import java.util.List;

/** The kinds of memory that fences order apart, with the {@code CLK_*_MEM_FENCE} flags that order each. */
public enum FencedMemory {
    LOCAL(MemoryModel.LOCAL_FENCE),
    GLOBAL(MemoryModel.GLOBAL_FENCE),
    /** OpenCL C 1.2 has no flag for images, and programs use the global one. */
    IMAGE(MemoryModel.GLOBAL_FENCE | MemoryModel.IMAGE_FENCE);

    static final List<FencedMemory> ALL = List.of(values());

    private final int flags;

    FencedMemory(int flags) {
        this.flags = flags;
    }

    public boolean isIn(long fenceFlags) {
        return (fenceFlags & flags) != 0;
    }
}
