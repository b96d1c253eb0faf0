package dev.cruller.runtime.memory;

import java.lang.foreign.MemorySegment;
import java.util.function.Predicate;

/** Tells whether the host has given some of its memory back, so that a check does not die of looking at it. */
public final class HostPages {
    private static volatile Predicate<MemorySegment> probe = _ -> true;

    private HostPages() {}

    /** Lets a host that may call native code say whether all the pages of a native segment are mapped. */
    public static void askWith(Predicate<MemorySegment> areMapped) {
        probe = areMapped;
    }

    public static boolean areThere(MemorySegment bytes) {
        return bytes.scope().isAlive() && (!bytes.isNative() || probe.test(bytes));
    }
}
