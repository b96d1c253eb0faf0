package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MARKER;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_QUEUE_CONTEXT;
import static dev.cruller.runtime.Cl.CL_QUEUE_DEVICE;
import static dev.cruller.runtime.Cl.CL_QUEUE_DEVICE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROPERTIES_ARRAY;
import static dev.cruller.runtime.Cl.CL_QUEUE_REFERENCE_COUNT;
import static dev.cruller.runtime.Cl.CL_QUEUE_SIZE;

import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.Work;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Profile;
import java.util.List;

/** The calls about command queues, and the commands that only order others. */
public final class Queues {
    private static final long HOST_FLAGS = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

    private static final long DEVICE_FLAGS = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
    private static final String NO_DEVICE_QUEUES = "the device has no on-device queues";

    private Queues() {}

    public static ClQueue create(ClContext context, ClDevice device, long flags) {
        checkDevice(context, device);
        Checks.knownFlags(flags, HOST_FLAGS, "queue flags");
        checkOffered(context, flags);
        return new ClQueue(context, device, flags, PropertyList.NONE);
    }

    public static ClQueue createWithProperties(ClContext context, ClDevice device, long[] properties) {
        checkDevice(context, device);
        PropertyList list = new PropertyList(properties, CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE);
        long flags = list.get(CL_QUEUE_PROPERTIES, 0);
        Checks.knownFlags(flags, HOST_FLAGS | DEVICE_FLAGS, "queue flags");
        if ((flags & CL_QUEUE_ON_DEVICE) != 0) {
            Checks.require(
                    (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                    CL_INVALID_VALUE,
                    "an on-device queue must be out of order");
            throw new ClException(CL_INVALID_QUEUE_PROPERTIES, NO_DEVICE_QUEUES);
        }
        Checks.require(
                (flags & DEVICE_FLAGS) == 0 && !list.has(CL_QUEUE_SIZE),
                CL_INVALID_VALUE,
                "CL_QUEUE_ON_DEVICE_DEFAULT and CL_QUEUE_SIZE need CL_QUEUE_ON_DEVICE");
        checkOffered(context, flags);
        return new ClQueue(context, device, flags, properties);
    }

    /** clSetCommandQueueProperty. Returns the old flags. */
    public static long setFlags(ClQueue queue, long flags, boolean enable) {
        queue.checkAlive();
        Checks.knownFlags(flags, HOST_FLAGS, "queue flags");
        checkOffered(queue.context(), enable ? flags : 0);
        long old = queue.flags();
        queue.setFlags(enable ? old | flags : old & ~flags);
        return old;
    }

    public static void setDefaultDeviceQueue(ClContext context, ClDevice device) {
        checkDevice(context, device);
        throw new ClException(CL_INVALID_OPERATION, NO_DEVICE_QUEUES);
    }

    public static Info info(ClQueue queue, int name) {
        queue.checkAlive();
        return switch (name) {
            case CL_QUEUE_CONTEXT -> new Info.Handle(queue.context());
            case CL_QUEUE_DEVICE -> new Info.Handle(queue.device());
            case CL_QUEUE_REFERENCE_COUNT -> new Info.Int32(queue.referenceCount());
            case CL_QUEUE_PROPERTIES -> new Info.Int64(queue.flags());
            case CL_QUEUE_PROPERTIES_ARRAY -> queue.properties();
            case CL_QUEUE_DEVICE_DEFAULT -> new Info.Handle(null);
            case CL_QUEUE_SIZE -> throw new ClException(CL_INVALID_COMMAND_QUEUE, "only an on-device queue has a size");
            default -> throw Checks.unknownQuery("a command queue", name);
        };
    }

    public static void flush(ClQueue queue) {
        queue.checkAlive();
        queue.flush();
    }

    /** Throws CL_OUT_OF_RESOURCES, with the fault, if a kernel failed and the host has not yet been told. */
    public static void finish(ClQueue queue) {
        queue.checkAlive();
        queue.finish();
    }

    public static ClEvent marker(ClQueue queue, List<ClEvent> waits) {
        queue.checkAlive();
        return Checks.enqueue(queue, CL_COMMAND_MARKER, false, List.of(), waits, Work.NOTHING);
    }

    public static ClEvent barrier(ClQueue queue, List<ClEvent> waits) {
        queue.checkAlive();
        return Checks.enqueue(queue, CL_COMMAND_BARRIER, false, List.of(), waits, Work.NOTHING);
    }

    /** clEnqueueWaitForEvents. */
    public static void waitForEvents(ClQueue queue, List<ClEvent> events) {
        queue.checkAlive();
        Checks.require(!events.isEmpty(), CL_INVALID_VALUE, "there are no events to wait for");
        barrier(queue, events).release();
    }

    static long offeredFlags(Profile profile) {
        return profile.has(Capability.OUT_OF_ORDER_QUEUES) ? HOST_FLAGS : CL_QUEUE_PROFILING_ENABLE;
    }

    private static void checkOffered(ClContext context, long flags) {
        Checks.require(
                (flags & ~offeredFlags(context.platform().profile())) == 0,
                CL_INVALID_QUEUE_PROPERTIES,
                "the device's profile has no out-of-order queues");
    }

    private static void checkDevice(ClContext context, ClDevice device) {
        context.checkAlive();
        Checks.among(context.devices(), device, "context");
    }
}
