package dev.cruller.abi.call;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.api.DeviceQueues;
import dev.cruller.runtime.api.Events;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.List;

/** Queues, events and the commands that only order others. */
final class QueueCalls {
    private QueueCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateCommandQueue -> call.returns(Queues.create(call.context(), call.device(), call.word()));
            case clCreateCommandQueueWithProperties, clCreateCommandQueueWithPropertiesKHR ->
                call.returns(Queues.createWithProperties(call.context(), call.device(), call.properties()));
            case clRetainCommandQueue -> call.object(HandleType.ANY_QUEUE).retain();
            case clReleaseCommandQueue -> call.object(HandleType.ANY_QUEUE).release();
            case clGetCommandQueueInfo -> call.answer(Queues.info(call.object(HandleType.ANY_QUEUE), call.integer()));
            case clSetCommandQueueProperty -> {
                long old = Queues.setFlags(call.queue(), call.word(), call.flag());
                HostMemory.writeLong(call.word(), old);
            }
            case clSetDefaultDeviceCommandQueue ->
                DeviceQueues.setDefault(call.context(), call.device(), call.apply(call.word()));
            case clFlush -> Queues.flush(call.queue());
            case clFinish -> Queues.finish(call.queue());
            case clEnqueueMarker -> {
                ClQueue queue = call.queue();
                long event = call.pointer();
                HostMemory.writeLong(event, call.handle(Queues.enqueue(queue, Queues.marker(queue), false, List.of())));
            }
            case clEnqueueBarrier -> {
                ClQueue queue = call.queue();
                Queues.enqueue(queue, Queues.barrier(queue), false, List.of()).release();
            }
            case clEnqueueMarkerWithWaitList -> {
                ClQueue queue = call.queue();
                call.enqueue(queue, Queues.marker(queue), false);
            }
            case clEnqueueBarrierWithWaitList -> {
                ClQueue queue = call.queue();
                call.enqueue(queue, Queues.barrier(queue), false);
            }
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
