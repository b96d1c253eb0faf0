package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE;
import static dev.cruller.runtime.Cl.CL_QUEUE_ON_DEVICE_DEFAULT;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROPERTIES;
import static dev.cruller.runtime.Cl.CL_QUEUE_SIZE;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import org.jspecify.annotations.Nullable;

/** The calls about the queues that kernels enqueue to. */
public final class DeviceQueues {
    public static final String FEATURE = "__opencl_c_device_enqueue";

    private static final String NONE = "the device has no on-device queues";

    private DeviceQueues() {}

    /** A queue of a size in bytes, which is the device's default one if that is asked for. */
    public static ClDeviceQueue create(ClContext context, ClDevice device, long size, boolean asDefault) {
        long flags = CL_QUEUE_ON_DEVICE
                | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
                | (asDefault ? CL_QUEUE_ON_DEVICE_DEFAULT : 0);
        return (ClDeviceQueue) Queues.createWithProperties(
                context, device, new long[] {CL_QUEUE_PROPERTIES, flags, CL_QUEUE_SIZE, size, 0});
    }

    static ClDeviceQueue create(ClContext context, ClDevice device, long flags, PropertyList list, long[] properties) {
        Rules.require(
                (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
                CL_INVALID_VALUE,
                "an on-device queue must be out of order");
        Rules.require(context.target().has(FEATURE), CL_INVALID_QUEUE_PROPERTIES, NONE);
        Profile profile = context.platform().profile();
        long most = profile.get(Limit.QUEUE_ON_DEVICE_MAX_SIZE);
        long size = list.get(CL_QUEUE_SIZE, 0);
        Rules.require(
                size >= 0 && size <= most, CL_INVALID_VALUE, "an on-device queue may have " + most + " bytes at most");
        return context.deviceQueues()
                .create(context, device, flags, properties, (int) (size == 0 ? preferredSize(profile) : size));
    }

    static long preferredSize(Profile profile) {
        return Math.min(profile.get(Limit.QUEUE_ON_DEVICE_PREFERRED_SIZE), profile.get(Limit.QUEUE_ON_DEVICE_MAX_SIZE));
    }

    public static void setDefault(ClContext context, ClDevice device, @Nullable ClObject queue) {
        Queues.checkDevice(context, device);
        Rules.require(context.target().has(FEATURE), CL_INVALID_OPERATION, NONE);
        if (!(queue instanceof ClDeviceQueue chosen
                && chosen.context().equals(context)
                && chosen.device().equals(device))) {
            throw new ClException(
                    CL_INVALID_COMMAND_QUEUE, "the queue must be an on-device queue of the context and the device");
        }
        context.deviceQueues().setDefault(chosen);
    }
}
