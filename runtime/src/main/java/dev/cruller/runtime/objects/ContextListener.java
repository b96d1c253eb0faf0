package dev.cruller.runtime.objects;

import dev.cruller.backend.launch.Fault;
import dev.cruller.findings.Finding;
import dev.cruller.findings.report.Sink;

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
     * A work-item did something wrong, and no finding tells of it.
     *
     * @param tolerated whether the kernel went on; if not, its event is about to fail
     */
    default void fault(Fault fault, boolean tolerated) {
        System.err.println("cruller: " + fault.message());
        notifyOf(fault);
    }

    /** Passes a fault to the program's callback, if it has one. */
    default void notifyOf(Fault fault) {}

    /** A command is about to fail for another reason than a fault. */
    default void failed(String message) {
        error(message);
    }

    /** Something went wrong that no event tells of, such as a callback that threw. */
    default void error(String message) {
        System.err.println("cruller: " + message);
    }

    /** Takes each finding, which is new unless one with its cause came before, and says who answers for it. */
    default Sink.Audience found(Finding finding, boolean isNew) {
        return Sink.Audience.USER;
    }

    /** Whether the context's maker releases all its objects with it, so that only the context itself can leak. */
    default boolean releasesAll() {
        return false;
    }
}
