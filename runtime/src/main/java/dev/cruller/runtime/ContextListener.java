package dev.cruller.runtime;

import dev.cruller.backend.launch.Fault;
import dev.cruller.report.Finding;

/** Takes what a context's commands have to say, on any thread. */
public interface ContextListener {
    /** Writes to {@code System.out} and {@code System.err}. */
    ContextListener STANDARD_STREAMS = new ContextListener() {};

    /** The output of each {@code printf} call, one at a time and before the kernel's event ends. */
    default void printed(byte[] text) {
        System.out.write(text, 0, text.length);
        System.out.flush();
    }

    /**
     * A work-item did something wrong.
     *
     * @param tolerated whether the kernel went on; if not, its event is about to fail
     */
    default void fault(Fault fault, boolean tolerated) {
        System.err.println("cruller: " + fault.message());
    }

    /** A command is about to fail for another reason than a fault. */
    default void failed(String message) {
        error(message);
    }

    /** Something went wrong that no event tells of, such as a callback that threw. */
    default void error(String message) {
        System.err.println("cruller: " + message);
    }

    /** Takes the place of {@link #fault} when the fault becomes a finding. Says whether that need not be printed. */
    default boolean watchedFault(Fault fault, boolean tolerated) {
        return false;
    }

    /** Takes each finding, which is new unless one like it came before. Says whether it need not be printed. */
    default boolean found(Finding finding, boolean isNew) {
        return false;
    }

    /** Whether the context's maker releases all its objects with it, so that only the context itself can leak. */
    default boolean releasesAll() {
        return false;
    }
}
