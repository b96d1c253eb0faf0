package dev.cruller.backend.trace;

import dev.cruller.ir.Variable;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The objects that a running work-group has, until the launch ends or another of these is given. */
public interface TracedMemory {
    /**
     * One object.
     *
     * @param parameter the index of the kernel parameter that it stands for, or -1
     * @param stride the distance between the work-items' copies in the segment; its whole size if they share one
     */
    record Part(int number, Variable variable, int parameter, MemorySegment segment, long stride) {}

    /** All of them, by their numbers. */
    List<Part> parts();

    /** The bits that have no value in a byte of a private or local object. */
    int unsetBits(int object, int item, long offset);

    /** Where an object starts for the running work-item. Object 0 starts at zero. */
    long base(int object);
}
