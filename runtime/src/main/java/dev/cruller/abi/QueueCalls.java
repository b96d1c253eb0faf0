package dev.cruller.abi;

import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.api.Events;
import dev.cruller.runtime.api.Queues;
import java.util.List;

/** Queues, events and the commands that only order others. */
final class QueueCalls {
    private QueueCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateCommandQueue -> call.returns(Queues.create(call.context(), call.device(), call.word()));
            case clCreateCommandQueueWithProperties, clCreateCommandQueueWithPropertiesKHR ->
                call.returns(Queues.createWithProperties(call.context(), call.device(), call.properties()));
            case clRetainCommandQueue -> call.queue().retain();
            case clReleaseCommandQueue -> call.queue().release();
            case clGetCommandQueueInfo -> call.answer(Queues.info(call.queue(), call.integer()));
            case clSetCommandQueueProperty -> {
                long old = Queues.setFlags(call.queue(), call.word(), call.flag());
                HostMemory.writeLong(call.word(), old);
            }
            case clSetDefaultDeviceCommandQueue -> Queues.setDefaultDeviceQueue(call.context(), call.device());
            case clFlush -> Queues.flush(call.queue());
            case clFinish -> Queues.finish(call.queue());
            case clEnqueueMarker -> {
                ClQueue queue = call.queue();
                long event = call.pointer();
                HostMemory.writeLong(event, call.handle(Queues.marker(queue, List.of())));
            }
            case clEnqueueBarrier -> Queues.barrier(call.queue(), List.of()).release();
            case clEnqueueMarkerWithWaitList -> call.enqueued(Queues.marker(call.queue(), call.waits()));
            case clEnqueueBarrierWithWaitList -> call.enqueued(Queues.barrier(call.queue(), call.waits()));
            case clEnqueueWaitForEvents -> Queues.waitForEvents(call.queue(), call.list(HandleType.EVENT));
            case clCreateUserEvent -> call.returns(Events.createUser(call.context()));
            case clSetUserEventStatus -> Events.setUserStatus(call.event(), call.integer());
            case clWaitForEvents -> Events.await(call.list(HandleType.EVENT));
            case clRetainEvent -> call.event().retain();
            case clReleaseEvent -> call.event().release();
            case clGetEventInfo -> call.answer(Events.info(call.event(), call.integer()));
            case clGetEventProfilingInfo -> call.answer(Events.profilingInfo(call.event(), call.integer()));
            case clSetEventCallback -> {
                ClEvent event = call.event();
                int awaited = call.integer();
                Callback callback = call.callback();
                Events.addCallback(event, awaited, status -> callback.call(event.handle(), status));
            }
            default -> throw call.misrouted();
        }
    }
}
