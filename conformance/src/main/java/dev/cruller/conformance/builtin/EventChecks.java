package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Events, their callbacks and their times. */
final class EventChecks {
    private static final long[] NO_EVENTS = {};

    private EventChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("info", EventChecks::info),
                new BuiltInCase("user", EventChecks::user),
                new BuiltInCase("across-queues", EventChecks::acrossQueues),
                new BuiltInCase("failure", EventChecks::failure),
                new BuiltInCase("callbacks", EventChecks::callbacks),
                new BuiltInCase("callback-on-failure", EventChecks::callbackOnFailure),
                new BuiltInCase("profiling", EventChecks::profiling),
                new BuiltInCase("errors", EventChecks::errors));
    }

    static long userEvent(Session s) {
        return s.own("clReleaseEvent", s.call("clCreateUserEvent", s.context()));
    }

    private static long status(Session s, long event) {
        return s.number("clGetEventInfo", event, Cl.EVENT_COMMAND_EXECUTION_STATUS);
    }

    static void expectPending(Session s, long event) {
        Expect.that(status(s, event) > Cl.COMPLETE, "a command ended before an event that it waits for");
    }

    private static RecordingCallback statusCallback() {
        return new RecordingCallback(JAVA_LONG, JAVA_INT, JAVA_LONG);
    }

    private static void info(Session s) {
        long event = s.enqueueAfter(NO_EVENTS, s.queue(), "clEnqueueWriteBuffer", s.buffer(0), false, 0, 4, s.ints(1));
        s.call("clWaitForEvents", 1, new long[] {event});
        Expect.equal("the status", status(s, event), Cl.COMPLETE);
        Expect.equal(
                "CL_EVENT_COMMAND_TYPE",
                s.number("clGetEventInfo", event, Cl.EVENT_COMMAND_TYPE),
                Cl.COMMAND_WRITE_BUFFER);
        Expect.equal("CL_EVENT_COMMAND_QUEUE", s.number("clGetEventInfo", event, Cl.EVENT_COMMAND_QUEUE), s.queue());
        Expect.equal("CL_EVENT_CONTEXT", s.number("clGetEventInfo", event, Cl.EVENT_CONTEXT), s.context());
    }

    private static void user(Session s) {
        long event = userEvent(s);
        Expect.equal("a new user event's status", status(s, event), Cl.SUBMITTED);
        Expect.equal("its type", s.number("clGetEventInfo", event, Cl.EVENT_COMMAND_TYPE), Cl.COMMAND_USER);
        Expect.equal("its queue", s.number("clGetEventInfo", event, Cl.EVENT_COMMAND_QUEUE), 0);
        ContextChecks.countsReferences(s, "Event", "clGetEventInfo", Cl.EVENT_REFERENCE_COUNT, event);
        s.refuses(Cl.INVALID_VALUE, "clSetUserEventStatus", event, Cl.RUNNING);
        s.call("clSetUserEventStatus", event, Cl.COMPLETE);
        s.refuses(Cl.INVALID_OPERATION, "clSetUserEventStatus", event, Cl.COMPLETE);
    }

    private static void acrossQueues(Session s) {
        long other = s.newQueue(0);
        long buffer = s.buffer(0);
        long gate = userEvent(s);
        MemorySegment result = s.ints(-1);
        long write =
                s.enqueueAfter(new long[] {gate}, s.queue(), "clEnqueueWriteBuffer", buffer, false, 0, 4, s.ints(5));
        long read = s.enqueueAfter(new long[] {write}, other, "clEnqueueReadBuffer", buffer, false, 0, 4, result);
        s.call("clFlush", s.queue());
        s.call("clFlush", other);
        // A round trip on a third queue gives a wrongly started command the time to end.
        s.enqueueAfter(NO_EVENTS, s.newQueue(0), "clEnqueueReadBuffer", s.buffer(0), true, 0, 4, s.ints(0));
        expectPending(s, read);
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        s.call("clWaitForEvents", 1, new long[] {read});
        Expect.ints("what the second queue read", result, 5);
    }

    private static void failure(Session s) {
        long gate = userEvent(s);
        long write = s.enqueueAfter(
                new long[] {gate}, s.newQueue(0), "clEnqueueWriteBuffer", s.buffer(0), false, 0, 4, s.ints(5));
        s.call("clSetUserEventStatus", gate, -99);
        Expect.equal("the user event's status", status(s, gate), -99);
        s.refuses(Cl.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "clWaitForEvents", 1, new long[] {write});
        Expect.that(status(s, write) < 0, "a command that waited for a failed event did not fail");
    }

    private static void callbacks(Session s) {
        long gate = userEvent(s);
        long event = s.enqueueAfter(
                new long[] {gate}, s.queue(), "clEnqueueWriteBuffer", s.buffer(0), false, 0, 4, s.ints(5));
        RecordingCallback complete = statusCallback();
        RecordingCallback running = statusCallback();
        s.call("clSetEventCallback", event, Cl.COMPLETE, complete.function, RecordingCallback.TOKEN);
        s.call("clSetEventCallback", event, Cl.RUNNING, running.function, RecordingCallback.TOKEN);
        s.call("clFlush", s.queue());
        complete.expectNoCall();
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        s.finish();
        complete.expect(event, Cl.COMPLETE, RecordingCallback.TOKEN);
        running.expect(event, Cl.RUNNING, RecordingCallback.TOKEN);
        s.call("clSetEventCallback", event, Cl.COMPLETE, complete.function, 2);
        complete.expect(event, Cl.COMPLETE, 2);
    }

    private static void callbackOnFailure(Session s) {
        long event = userEvent(s);
        RecordingCallback callback = statusCallback();
        s.call("clSetEventCallback", event, Cl.COMPLETE, callback.function, RecordingCallback.TOKEN);
        s.call("clSetUserEventStatus", event, -99);
        callback.expect(event, -99, RecordingCallback.TOKEN);
    }

    private static void profiling(Session s) {
        long buffer = s.buffer(new int[1024]);
        long event = s.enqueueAfter(
                NO_EVENTS, s.newQueue(Cl.QUEUE_PROFILING_ENABLE), "clEnqueueFillBuffer", buffer, s.ints(1), 4, 0, 4096);
        s.call("clWaitForEvents", 1, new long[] {event});
        long earlier = 0;
        for (int query : new int[] {
            Cl.PROFILING_COMMAND_QUEUED,
            Cl.PROFILING_COMMAND_SUBMIT,
            Cl.PROFILING_COMMAND_START,
            Cl.PROFILING_COMMAND_END
        }) {
            long time = s.number("clGetEventProfilingInfo", event, query);
            Expect.atLeast("the time of a later state", time, earlier);
            earlier = time;
        }
        long untimed = s.enqueueAfter(NO_EVENTS, s.queue(), "clEnqueueReadBuffer", buffer, true, 0, 4, s.ints(0));
        s.refuses(
                Cl.PROFILING_INFO_NOT_AVAILABLE,
                "clGetEventProfilingInfo",
                untimed,
                Cl.PROFILING_COMMAND_END,
                8,
                s.longs(0),
                null);
    }

    private static void errors(Session s) {
        long event = s.enqueueAfter(NO_EVENTS, s.queue(), "clEnqueueMarkerWithWaitList");
        s.refuses(Cl.INVALID_VALUE, "clWaitForEvents", 0, new long[] {event});
        s.refuses(Cl.INVALID_EVENT_WAIT_LIST, "clEnqueueMarkerWithWaitList", s.queue(), 1, null, null);
        s.refuses(Cl.INVALID_EVENT_WAIT_LIST, "clEnqueueMarkerWithWaitList", s.queue(), 0, new long[] {event}, null);
        s.refuses(Cl.INVALID_EVENT, "clSetUserEventStatus", event, Cl.COMPLETE);
        s.refuses(Cl.INVALID_VALUE, "clSetEventCallback", event, Cl.COMPLETE, null, null);
        s.refuses(Cl.INVALID_VALUE, "clSetEventCallback", event, Cl.QUEUED, statusCallback().function, null);
    }
}
