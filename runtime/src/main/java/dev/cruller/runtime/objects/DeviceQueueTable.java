package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE_DEFAULT;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.profile.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The device queues of one context, and the default one of each device. */
public final class DeviceQueueTable {
    private final List<ClDeviceQueue> live = new ArrayList<>();
    private final Map<ClDevice, ClDeviceQueue> defaults = new ConcurrentHashMap<>();
    private char made;

    /** A device that has a default queue gives that one again, if a default queue is asked for. */
    public synchronized ClDeviceQueue create(
            ClContext context, ClDevice device, long flags, long[] properties, int size) {
        boolean asDefault = (flags & CL_QUEUE_ON_DEVICE_DEFAULT) != 0;
        if (asDefault && defaultOf(device) instanceof ClDeviceQueue existing) {
            existing.retain();
            return existing;
        }
        long most = context.platform().profile().get(Limit.MAX_ON_DEVICE_QUEUES);
        if (!asDefault
                && live.stream()
                                .filter(queue -> queue.device().equals(device) && !defaults.containsValue(queue))
                                .count()
                        >= most) {
            throw new ClException(
                    CL_OUT_OF_RESOURCES, "the device has " + most + " device queues already, beside its default one");
        }
        ClDeviceQueue queue = new ClDeviceQueue(context, device, flags, properties, new QueueHandle(made++, size));
        live.add(queue);
        if (asDefault) {
            setDefault(queue);
        }
        return queue;
    }

    public void setDefault(ClDeviceQueue queue) {
        defaults.put(queue.device(), queue);
    }

    public @Nullable ClDeviceQueue defaultOf(ClDevice device) {
        return defaults.get(device);
    }

    public synchronized boolean isLive(@Nullable QueueHandle handle) {
        return live.stream().anyMatch(queue -> queue.inKernels().equals(handle));
    }

    synchronized void remove(ClDeviceQueue queue) {
        live.remove(queue);
        defaults.remove(queue.device(), queue);
    }
}
