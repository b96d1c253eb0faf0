package dev.cruller;

import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Events;
import dev.cruller.runtime.scheduling.ClEvent;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The progress of a command. It needs no closing. */
public sealed class Event permits UserEvent {
    /** The states of a command, in the order that it passes through them. */
    public enum Status {
        /** It is in its queue. */
        QUEUED,
        /** It has been handed to the device. */
        SUBMITTED,
        /** It is running. */
        RUNNING,
        /** It has ended well. */
        COMPLETE,
        /** It failed, or something that it waited for did. */
        FAILED
    }

    /**
     * When a command reached each state, in nanoseconds on the clock of {@link Device#nanoTime}.
     *
     * @param queued when it was put in its queue
     * @param submitted when it was handed to the device
     * @param started when it began to run
     * @param ended when it ended, with all that a kernel has enqueued
     */
    public record Profile(long queued, long submitted, long started, long ended) {
        /** How long it ran. */
        public Duration duration() {
            return Duration.ofNanos(ended - started);
        }
    }

    private final ClEvent event;

    Event(ClEvent event) {
        this.event = event;
    }

    /** Gives up the caller's reference: an event holds nothing that the garbage collector does not free. */
    static Event adopt(ClEvent event) {
        event.release();
        return new Event(event);
    }

    /** Its state now. */
    public final Status status() {
        return switch (event.pollStatus()) {
            case Cl.CL_QUEUED -> Status.QUEUED;
            case Cl.CL_SUBMITTED -> Status.SUBMITTED;
            case Cl.CL_RUNNING -> Status.RUNNING;
            case Cl.CL_COMPLETE -> Status.COMPLETE;
            default -> Status.FAILED;
        };
    }

    /**
     * Waits for the command to end.
     *
     * @throws OpenClException if it failed; a {@link KernelFaultException} if a kernel's fault was the cause
     */
    public final void await() {
        try {
            Events.await(List.of(event));
        } catch (ClException e) {
            throw Calls.translate(Objects.requireNonNullElse(event.failure(), e));
        }
    }

    /** A future that ends as the command does. Its dependent actions must not wait for other commands. */
    public final CompletableFuture<Event> toFuture() {
        CompletableFuture<Event> future = new CompletableFuture<>();
        when(Status.COMPLETE, () -> {
            try {
                await();
                future.complete(this);
            } catch (OpenClException e) {
                future.completeExceptionally(e);
            }
        });
        return future;
    }

    /**
     * Runs an action once, on any thread, when the command has reached a state or has failed. The action must not wait
     * for other commands. With {@link Status#FAILED} it runs only on failure.
     */
    public final void when(Status status, Runnable action) {
        int state =
                switch (status) {
                    case QUEUED, SUBMITTED -> Cl.CL_SUBMITTED;
                    case RUNNING -> Cl.CL_RUNNING;
                    case COMPLETE, FAILED -> Cl.CL_COMPLETE;
                };
        if (status == Status.QUEUED) {
            action.run();
            return;
        }
        Calls.run(() -> Events.addCallback(event, state, reached -> {
            if (status != Status.FAILED || reached < 0) {
                action.run();
            }
        }));
    }

    /** Stops a kernel or a run of a command buffer that has not ended, which makes it fail. On other commands it does nothing. */
    public final void cancel() {
        if (event.type() == Cl.CL_COMMAND_NDRANGE_KERNEL || event.type() == Cl.CL_COMMAND_COMMAND_BUFFER_KHR) {
            event.cancel();
        }
    }

    /** Waits for a launch, and tells which code ran it. */
    public final Execution execution() {
        await();
        CodeUsage outcome = event.outcome();
        if (outcome == null) {
            // A range of no work-items runs no code.
            if (Calls.number(() -> Events.info(event, Cl.CL_EVENT_COMMAND_TYPE)) == Cl.CL_COMMAND_NDRANGE_KERNEL) {
                return new Execution(0, 0, "");
            }
            throw new OpenClException(Cl.CL_INVALID_EVENT, "the event is not that of a launch");
        }
        return new Execution(outcome.scalarItems(), outcome.vectorItems(), outcome.reason());
    }

    /** Waits for the command, and tells when it ran. Its queue must have {@link Queue.Option#PROFILING}. */
    public final Profile profile() {
        await();
        return new Profile(
                time(Cl.CL_PROFILING_COMMAND_QUEUED),
                time(Cl.CL_PROFILING_COMMAND_SUBMIT),
                time(Cl.CL_PROFILING_COMMAND_START),
                time(Cl.CL_PROFILING_COMMAND_COMPLETE));
    }

    final ClEvent unwrap() {
        return event;
    }

    private long time(int query) {
        return Calls.number(() -> Events.profilingInfo(event, query));
    }
}
