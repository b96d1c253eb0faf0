package dev.cruller.runtime.scheduling;

import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Violation;
import dev.cruller.runtime.command.ChildLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Excess;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ContextObserver;
import java.util.List;

/** Also hears of a context's commands. It is called on any thread, and under no lock of the scheduler's. */
public interface CommandObserver extends ContextObserver {
    /** For a context in which nothing is checked, counted or reported. */
    CommandObserver NONE = new CommandObserver() {};

    static CommandObserver of(ClContext context) {
        return context.observer() instanceof CommandObserver observer ? observer : NONE;
    }

    /** Comes before the scheduler has the command. */
    default void enqueued(ClEvent event, Command command, List<ClEvent> waits, boolean blocking) {}

    /** Runs an action that enqueues several commands, between which no other thread's may come. */
    default void together(Runnable enqueues) {
        enqueues.run();
    }

    /** Gives the command to run: the same, or one that leaves its result aside. */
    default Command starting(ClEvent event, Command command) {
        return command;
    }

    /** A launch that is running has gone past a limit. */
    default void exceeded(ClEvent event, Excess excess) {}

    /** Adds the checks to a launch that is about to run. */
    default Launch prepare(ClEvent command, Launch launch) {
        return launch;
    }

    /** The same, for one that a kernel of the command has enqueued. */
    default Launch prepare(ClEvent command, ChildLaunch child, Launch launch) {
        return launch;
    }

    /** A work-item of a launch with some range has misused a device queue or event. Says whether a check has taken that up. */
    default boolean misused(ClEvent command, Violation violation, NdRange range) {
        return false;
    }

    /** Says whether it has reported the fault. */
    default boolean faulted(ClEvent command, Fault fault, boolean tolerated) {
        return false;
    }

    /** A command has failed, though neither a work-item nor the user asked for it. */
    default void failed(ClEvent command, String why) {}

    /** Comes before anyone can see that a command or a user event has ended. */
    default void ending(ClEvent event) {}

    default void flushed(ClQueue queue) {}

    /** The host starts to wait for some events. */
    default void awaiting(List<ClEvent> events) {}

    /** The host starts to wait for all of a queue. */
    default void draining(ClQueue queue) {}

    /** The host asks for an event's status, or is called back with it. Gives the status that it is to hear. */
    default int polled(ClEvent event, int status) {
        return status;
    }

    /** Says whether it will itself run, later, the action that registers a callback. */
    default boolean holdsBack(ClEvent event, Runnable register) {
        return false;
    }

    /** The host has waited for all of a queue. */
    default void drained(ClQueue queue) {}
}
