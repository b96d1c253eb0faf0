package dev.cruller.backend.check;

import java.lang.foreign.MemorySegment;

/** The memory of the work-group that a monitor watches. */
public interface GroupMemory {
    /** The segment of an object by its number, which may be past those of the kernel's own. */
    MemorySegment segment(int object);

    /** A byte inside an object, or inside the copy that the work-item in a lane has of it. */
    byte byteAt(int object, long offset, int lane);

    /** The address of an object, or of the work-item's copy of it. */
    long base(int object, int lane);
}
