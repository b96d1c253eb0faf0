package dev.cruller.runtime.memory;

import java.lang.foreign.MemorySegment;

/** Tells whether a segment belongs to one thread, which the JDK has no direct way to ask. */
public final class Confinement {
    private static final Thread STRANGER = new Thread(null, null, "cruller-unstarted", 0, false);

    private Confinement() {}

    public static boolean isConfined(MemorySegment segment) {
        return !segment.isAccessibleBy(STRANGER);
    }
}
