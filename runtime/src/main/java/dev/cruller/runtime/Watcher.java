package dev.cruller.runtime;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.report.Finding;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears all that happens in one context, for checks and coverage. It is called on any thread, and under no lock of the scheduler's. */
public interface Watcher {
    /** For a context in which nothing is checked, counted or reported. */
    Watcher NONE = new Watcher() {};

    /** The object's constructor may still be running. */
    default void made(ClObject object) {}

    /** The host has given up its last reference. */
    default void released(ClObject object) {}

    /** A call of the C API was refused, perhaps because it used a released object. */
    default void refused(String call, ClException refusal, @Nullable Remains used) {}

    default void built(ClProgram program, Build build) {}

    /** A buffer has got memory of its own, which is a copy of the host's or else has no value yet. */
    default void allocated(MemorySegment bytes, boolean filled) {}

    /** These bytes have been given a value, though not by a command. */
    default void filled(MemorySegment bytes) {}

    /** This memory may be written unseen from now on. */
    default void exposed(ClMemory memory) {}

    /** The address of these bytes is about to become free for other memory. */
    default void freeing(MemorySegment bytes) {}

    default void allocatedShared(MemorySegment bytes) {}

    default void freeingShared(MemorySegment bytes) {}

    /** Comes before the scheduler has the command. */
    default void enqueued(ClEvent command, List<? extends ClObject> uses, List<ClEvent> waits, Work work) {}

    default void starting(ClEvent command) {}

    /** Adds the checks to a launch that is about to run. */
    default Launch prepare(ClEvent command, Launch launch) {
        return launch;
    }

    /** Says whether it has reported the fault. */
    default boolean faulted(ClEvent command, Fault fault, boolean tolerated) {
        return false;
    }

    /** Comes before anyone can see that a command or a user event has ended. */
    default void ending(ClEvent event) {}

    /** The host starts to wait for an event or, for null, for a whole queue. */
    default void awaiting(@Nullable ClEvent event) {}

    /** The host knows that an event has ended. */
    default void seen(ClEvent event) {}

    /** The host has waited for all of a queue. */
    default void drained(ClQueue queue) {}

    /** What has been found so far. */
    default List<Finding> findings() {
        return List.of();
    }
}
