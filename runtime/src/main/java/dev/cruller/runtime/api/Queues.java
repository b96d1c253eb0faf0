package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BARRIER;
import static dev.cruller.runtime.Cl.CL_COMMAND_MARKER;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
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

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Confinement;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.CommandQueueObject;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import dev.cruller.runtime.settings.Injection;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The calls about command queues, the commands that only order others, and the enqueueing of every command. */
public final class Queues {
    static final long HOST_FLAGS = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

    private static final long DEVICE_FLAGS = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;

    private Queues() {}

    public static ClQueue create(ClContext context, ClDevice device, long flags) {
        checkDevice(context, device);
        Rules.knownFlags(flags, HOST_FLAGS, "queue flags");
        checkOffered(context, flags);
        return new ClQueue(context, device, flags, PropertyList.NONE);
    }

    /** Gives a {@link ClQueue}, or a device queue if the properties ask for one. */
    public static CommandQueueObject createWithProperties(ClContext context, ClDevice device, long[] properties) {
        checkDevice(context, device);
        PropertyList list = new PropertyList(properties, CL_INVALID_VALUE, CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE);
        long flags = list.get(CL_QUEUE_PROPERTIES, 0);
        Rules.knownFlags(flags, HOST_FLAGS | DEVICE_FLAGS, "queue flags");
        if ((flags & CL_QUEUE_ON_DEVICE) != 0) {
            return DeviceQueues.create(context, device, flags, list, properties);
        }
        Rules.require(
                (flags & DEVICE_FLAGS) == 0 && !list.has(CL_QUEUE_SIZE),
                CL_INVALID_VALUE,
                "CL_QUEUE_ON_DEVICE_DEFAULT and CL_QUEUE_SIZE need CL_QUEUE_ON_DEVICE");
        checkOffered(context, flags);
        return new ClQueue(context, device, flags, properties);
    }

    /** clSetCommandQueueProperty. Returns the old flags. */
    public static long setFlags(ClQueue queue, long flags, boolean enable) {
        queue.checkAlive();
        Rules.knownFlags(flags, HOST_FLAGS, "queue flags");
        checkOffered(queue.context(), enable ? flags : 0);
        long old = queue.flags();
        queue.setFlags(enable ? old | flags : old & ~flags);
        return old;
    }

    public static Info info(CommandQueueObject queue, int name) {
        queue.checkAlive();
        return switch (name) {
            case CL_QUEUE_CONTEXT -> new Info.Handle(queue.context());
            case CL_QUEUE_DEVICE -> new Info.Handle(queue.device());
            case CL_QUEUE_REFERENCE_COUNT -> new Info.Int32(queue.referenceCount());
            case CL_QUEUE_PROPERTIES -> new Info.Int64(queue.flags());
            case CL_QUEUE_PROPERTIES_ARRAY -> queue.properties();
            case CL_QUEUE_DEVICE_DEFAULT ->
                new Info.Handle(queue.context().deviceQueues().defaultOf(queue.device()));
            case CL_QUEUE_SIZE -> {
                if (!(queue instanceof ClDeviceQueue onDevice)) {
                    throw new ClException(CL_INVALID_COMMAND_QUEUE, "only an on-device queue has a size");
                }
                yield new Info.Int32(onDevice.inKernels().size());
            }
            default -> throw Rules.unknownQuery("a command queue", name);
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

    public static Command marker(ClQueue queue) {
        queue.checkAlive();
        return new Command.Marker(CL_COMMAND_MARKER);
    }

    public static Command barrier(ClQueue queue) {
        queue.checkAlive();
        return new Command.Marker(CL_COMMAND_BARRIER);
    }

    /**
     * The one way in for every command: the checks that concern its turn, and then the enqueue itself.
     *
     * @param command one that was made for this queue, or for another of the same context and device
     * @param waits these may have no references left, so that Java callers need not keep events open
     * @throws ClException if it is refused, or if it is blocking and fails
     */
    public static ClEvent enqueue(ClQueue queue, Command command, boolean blocking, List<ClEvent> waits) {
        if (command instanceof Command.Copy copy) {
            checkReachable(copy.source().bytes(), blocking);
            checkReachable(copy.target().bytes(), blocking);
        } else if (command instanceof Command.Fill fill) {
            checkReachable(fill.target().bytes(), false);
        }
        for (int i = 0; i < waits.size(); i++) {
            Rules.sameContext(queue.context(), waits.get(i));
        }
        injectFailure(queue, command);
        ClEvent event = queue.enqueue(command, blocking, waits);
        if (command instanceof Command.Map map && map.memory() != null) {
            map.memory().addMapping(map.view().address());
        } else if (command instanceof Command.Unmap unmap && unmap.memory() != null) {
            unmap.memory().removeMapping(unmap.address());
        }
        return event;
    }

    static void injectFailure(ClQueue queue, Command command) {
        if (command instanceof Command.KernelLaunch) {
            queue.context().platform().injector().refuseIfDue(Injection.Step.LAUNCH, CL_OUT_OF_RESOURCES);
        }
    }

    /** A command runs on another thread, unless it is blocking. */
    private static void checkReachable(MemorySegment bytes, boolean blocking) {
        Rules.require(
                blocking ? bytes.isAccessibleBy(Thread.currentThread()) : !Confinement.isConfined(bytes),
                CL_INVALID_VALUE,
                "the host memory is confined to a thread that may not be the one to run the command");
    }

    /** clEnqueueWaitForEvents. */
    public static void waitForEvents(ClQueue queue, List<ClEvent> events) {
        queue.checkAlive();
        Rules.require(!events.isEmpty(), CL_INVALID_VALUE, "there are no events to wait for");
        enqueue(queue, barrier(queue), false, events).release();
    }

    static long offeredFlags(Profile profile) {
        return profile.has(Capability.OUT_OF_ORDER_QUEUES) ? HOST_FLAGS : CL_QUEUE_PROFILING_ENABLE;
    }

    private static void checkOffered(ClContext context, long flags) {
        Rules.require(
                (flags & ~offeredFlags(context.platform().profile())) == 0,
                CL_INVALID_QUEUE_PROPERTIES,
                "the device's profile has no out-of-order queues");
    }

    static void checkDevice(ClContext context, ClDevice device) {
        context.checkAlive();
        Rules.among(context.devices(), device, "context");
    }
}
