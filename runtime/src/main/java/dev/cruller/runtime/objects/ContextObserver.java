package dev.cruller.runtime.objects;

import dev.cruller.findings.Finding;
import dev.cruller.runtime.ClException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears what happens to the objects of one context, for checks and coverage. It is called on any thread. */
public interface ContextObserver {
    /** The object's constructor may still be running. */
    default void made(ClObject object) {}

    /** The host has given up its last reference. */
    default void released(ClObject object) {}

    /** A call of the C API was refused, perhaps because it used a released object. */
    default void refused(String call, ClException refusal, @Nullable ReleasedObject used) {}

    default void built(ClProgram program, DeviceBuild build) {}

    /** Whether the host is to see the device's memory only through transfers and maps. */
    default boolean separatesMemory() {
        return false;
    }

    /** An object with no parent is about to be mapped. It throws if there is no room to follow that. */
    default void preparingToMap(ClMemory root) {}

    /** Comes before the object's destructors run. */
    default void destroying(ClObject object) {}

    /**
     * A buffer or an image has been made, and is yet to get its contents.
     *
     * @param source the host's memory that it is copied from or made over; null if there is none
     */
    default void allocated(ClMemory memory, @Nullable MemorySegment source) {}

    /** These bytes have been given a value, though not by a command. */
    default void filled(MemorySegment bytes) {}

    /** This memory may be written unseen from now on. */
    default void exposed(ClMemory memory) {}

    /** The address of these bytes is about to become free for other memory. */
    default void freeing(MemorySegment bytes) {}

    default void allocatedShared(MemorySegment bytes, long flags) {}

    /** A call is about to read one of its arguments, which has this name, from shared memory. */
    default void readingShared(MemorySegment value, String name) {}

    default void freeingShared(MemorySegment bytes, long flags) {}

    /** What has been found so far. */
    default List<Finding> findings() {
        return List.of();
    }
}
