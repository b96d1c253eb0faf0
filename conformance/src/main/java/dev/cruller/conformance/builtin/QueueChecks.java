package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Command queues and the order of their commands. */
final class QueueChecks {
    private static final long[] NO_EVENTS = {};

    private QueueChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("create", QueueChecks::create),
                new BuiltInCase("properties", QueueChecks::properties),
                new BuiltInCase("set-property", QueueChecks::setProperty),
                new BuiltInCase("device-queue", QueueChecks::deviceQueue),
                new BuiltInCase("in-order", QueueChecks::inOrder),
                new BuiltInCase("out-of-order", QueueChecks::outOfOrder),
                new BuiltInCase("old-markers", QueueChecks::oldMarkers),
                new BuiltInCase("old-wait", QueueChecks::oldWait));
    }

    private static void create(Session s) {
        long queue = s.newQueue(Cl.QUEUE_PROFILING_ENABLE);
        Expect.equal("CL_QUEUE_CONTEXT", s.number("clGetCommandQueueInfo", queue, Cl.QUEUE_CONTEXT), s.context());
        Expect.equal("CL_QUEUE_DEVICE", s.number("clGetCommandQueueInfo", queue, Cl.QUEUE_DEVICE), s.device);
        Expect.equal(
                "CL_QUEUE_PROPERTIES",
                s.number("clGetCommandQueueInfo", queue, Cl.QUEUE_PROPERTIES),
                Cl.QUEUE_PROFILING_ENABLE);
        ContextChecks.countsReferences(s, "CommandQueue", "clGetCommandQueueInfo", Cl.QUEUE_REFERENCE_COUNT, queue);
        s.refuses(Cl.INVALID_COMMAND_QUEUE, "clFlush", 0);
    }

    private static void properties(Session s) {
        long[] properties = {Cl.QUEUE_PROPERTIES, Cl.QUEUE_PROFILING_ENABLE, 0};
        long queue = s.own(
                "clReleaseCommandQueue",
                s.call("clCreateCommandQueueWithProperties", s.context(), s.device, properties));
        Expect.equal(
                "CL_QUEUE_PROPERTIES",
                s.number("clGetCommandQueueInfo", queue, Cl.QUEUE_PROPERTIES),
                Cl.QUEUE_PROFILING_ENABLE);
        if (s.has("3.0")) {
            Expect.longs(
                    "CL_QUEUE_PROPERTIES_ARRAY",
                    s.query("clGetCommandQueueInfo", queue, Cl.QUEUE_PROPERTIES_ARRAY),
                    properties);
        }
        s.refuses(
                Cl.INVALID_VALUE, "clCreateCommandQueueWithProperties", s.context(), s.device, new long[] {0x7777, 1, 0
                });
    }

    /** A platform may refuse this call of OpenCL 1.0, but the queue must then stay as it was. */
    private static void setProperty(Session s) {
        long queue = s.newQueue(0);
        int error = s.attempt("clSetCommandQueueProperty", queue, Cl.QUEUE_PROFILING_ENABLE, true, s.longs(0))
                .error();
        Expect.that(error <= 0, "clSetCommandQueueProperty gave " + error);
        Expect.equal(
                "CL_QUEUE_PROPERTIES",
                s.number("clGetCommandQueueInfo", queue, Cl.QUEUE_PROPERTIES),
                error == Cl.SUCCESS ? Cl.QUEUE_PROFILING_ENABLE : 0);
    }

    private static void deviceQueue(Session s) {
        s.needs("3.0");
        if ((s.deviceInfo(Cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES) & Cl.DEVICE_QUEUE_REPLACEABLE_DEFAULT) == 0) {
            s.refuses(Cl.INVALID_OPERATION, "clSetDefaultDeviceCommandQueue", s.context(), s.device, s.queue());
            return;
        }
        long[] properties = {Cl.QUEUE_PROPERTIES, Cl.QUEUE_ON_DEVICE | Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
        long queue = s.own(
                "clReleaseCommandQueue",
                s.call("clCreateCommandQueueWithProperties", s.context(), s.device, properties));
        s.call("clSetDefaultDeviceCommandQueue", s.context(), s.device, queue);
        Expect.equal(
                "CL_QUEUE_DEVICE_DEFAULT",
                s.number("clGetCommandQueueInfo", s.queue(), Cl.QUEUE_DEVICE_DEFAULT),
                queue);
    }

    private static void inOrder(Session s) {
        long buffer = s.buffer(0, 0);
        long gate = EventChecks.userEvent(s);
        s.enqueueAfter(new long[] {gate}, s.queue(), "clEnqueueWriteBuffer", buffer, false, 0, 8, s.ints(1, 1));
        s.enqueue("clEnqueueWriteBuffer", buffer, false, 4, 4, s.ints(2));
        MemorySegment result = s.ints(0, 0);
        s.enqueue("clEnqueueReadBuffer", buffer, false, 0, 8, result);
        s.call("clFlush", s.queue());
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        s.finish();
        Expect.ints("the buffer", result, 1, 2);
    }

    private static void outOfOrder(Session s) {
        s.needs(
                (s.deviceInfo(Cl.DEVICE_QUEUE_ON_HOST_PROPERTIES) & Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                "out-of-order queues");
        long queue = s.newQueue(Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        long buffer = s.buffer(0, 0);
        long gate = EventChecks.userEvent(s);
        s.enqueueAfter(new long[] {gate}, queue, "clEnqueueWriteBuffer", buffer, false, 0, 8, s.ints(1, 1));
        long barrier = s.enqueueAfter(NO_EVENTS, queue, "clEnqueueBarrierWithWaitList");
        s.enqueueAfter(NO_EVENTS, queue, "clEnqueueWriteBuffer", buffer, false, 4, 4, s.ints(2));
        long marker = s.enqueueAfter(NO_EVENTS, queue, "clEnqueueMarkerWithWaitList");
        s.call("clFlush", queue);
        EventChecks.expectPending(s, barrier);
        EventChecks.expectPending(s, marker);
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        s.call("clWaitForEvents", 1, new long[] {marker});
        Expect.ints("the buffer", s.read(buffer), 1, 2);
        Expect.equal(
                "the barrier's type", s.number("clGetEventInfo", barrier, Cl.EVENT_COMMAND_TYPE), Cl.COMMAND_BARRIER);
    }

    private static void oldMarkers(Session s) {
        MemorySegment result = s.ints(0);
        s.enqueue("clEnqueueReadBuffer", s.buffer(7), false, 0, 4, result);
        s.call("clEnqueueBarrier", s.queue());
        MemorySegment event = s.longs(0);
        s.call("clEnqueueMarker", s.queue(), event);
        long marker = s.own("clReleaseEvent", event.get(JAVA_LONG, 0));
        s.call("clWaitForEvents", 1, event);
        Expect.ints("what was read before the marker", result, 7);
        Expect.equal("the marker's type", s.number("clGetEventInfo", marker, Cl.EVENT_COMMAND_TYPE), Cl.COMMAND_MARKER);
    }

    private static void oldWait(Session s) {
        long gate = EventChecks.userEvent(s);
        s.call("clEnqueueWaitForEvents", s.queue(), 1, new long[] {gate});
        long marker = s.enqueueAfter(NO_EVENTS, s.queue(), "clEnqueueMarkerWithWaitList");
        s.call("clFlush", s.queue());
        EventChecks.expectPending(s, marker);
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        s.call("clWaitForEvents", 1, new long[] {marker});
    }
}
