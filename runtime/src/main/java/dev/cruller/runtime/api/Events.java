package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_USER;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EVENT_COMMAND_EXECUTION_STATUS;
import static dev.cruller.runtime.Cl.CL_EVENT_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_EVENT_COMMAND_TYPE;
import static dev.cruller.runtime.Cl.CL_EVENT_CONTEXT;
import static dev.cruller.runtime.Cl.CL_EVENT_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_INVALID_EVENT;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_COMPLETE;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_END;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_QUEUED;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_START;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_SUBMIT;
import static dev.cruller.runtime.Cl.CL_PROFILING_INFO_NOT_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_RUNNING;
import static dev.cruller.runtime.Cl.CL_SUBMITTED;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.CommandObserver;
import java.util.List;
import java.util.function.IntConsumer;

/** The calls about events. They also work on one that has no references left, so Java callers need keep none. */
public final class Events {
    private Events() {}

    public static ClEvent createUser(ClContext context) {
        context.checkAlive();
        return new ClEvent(context);
    }

    public static void setUserStatus(ClEvent event, int status) {
        Rules.require(event.type() == CL_COMMAND_USER, CL_INVALID_EVENT, "the event is not a user event");
        Rules.require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
        Rules.require(event.setUserStatus(status), CL_INVALID_OPERATION, "the user event's status is already set");
    }

    /** clWaitForEvents. It waits for all; the exception for the first that failed carries its message and fault. */
    public static void await(List<ClEvent> events) {
        Rules.require(!events.isEmpty(), CL_INVALID_VALUE, "there are no events to wait for");
        for (ClEvent event : events) {
            Rules.sameContext(events.getFirst().context(), event);
        }
        if (events.size() > 1) {
            // All their queues are flushed before any is waited for.
            CommandObserver.of(events.getFirst().context()).awaiting(events);
        }
        ClException first = null;
        for (ClEvent event : events) {
            try {
                event.await();
            } catch (ClException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** The callback gets the status that it was added for, or the negative one of a failure. */
    public static void addCallback(ClEvent event, int status, IntConsumer callback) {
        Rules.require(
                status >= CL_COMPLETE && status <= CL_SUBMITTED,
                CL_INVALID_VALUE,
                "a callback's status must be CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
        event.addCallback(status, callback);
    }

    public static Info info(ClEvent event, int name) {
        return switch (name) {
            case CL_EVENT_COMMAND_QUEUE -> new Info.Handle(event.queue());
            case CL_EVENT_CONTEXT -> new Info.Handle(event.context());
            case CL_EVENT_COMMAND_TYPE -> new Info.Int32(event.type());
            case CL_EVENT_COMMAND_EXECUTION_STATUS -> new Info.Int32(event.observeStatus());
            case CL_EVENT_REFERENCE_COUNT -> new Info.Int32(event.referenceCount());
            default -> throw Rules.unknownQuery("an event", name);
        };
    }

    public static Info profilingInfo(ClEvent event, int name) {
        Rules.require(
                event.isProfiled(),
                CL_PROFILING_INFO_NOT_AVAILABLE,
                "only the commands of a queue with CL_QUEUE_PROFILING_ENABLE are timed");
        Rules.require(
                event.pollStatus() == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE, "the command is not complete");
        int reached =
                switch (name) {
                    case CL_PROFILING_COMMAND_QUEUED -> CL_QUEUED;
                    case CL_PROFILING_COMMAND_SUBMIT -> CL_SUBMITTED;
                    case CL_PROFILING_COMMAND_START -> CL_RUNNING;
                    case CL_PROFILING_COMMAND_END, CL_PROFILING_COMMAND_COMPLETE -> CL_COMPLETE;
                    default -> throw Rules.unknownQuery("an event's times", name);
                };
        return new Info.Int64(name == CL_PROFILING_COMMAND_END ? event.endTime() : event.time(reached));
    }
}
