package dev.cruller.backend.check;

import java.util.List;

/** The kinds of memory that fences order apart, with the {@code CLK_*_MEM_FENCE} flags that order each. */
public enum Fenced {
    LOCAL(1),
    GLOBAL(2),
    /** OpenCL C 1.2 has no flag for images, and programs use the global one. */
    IMAGE(2 | 4);

    static final List<Fenced> ALL = List.of(values());

    private final int flags;

    Fenced(int flags) {
        this.flags = flags;
    }

    public boolean isIn(long fenceFlags) {
        return (fenceFlags & flags) != 0;
    }
}
