package dev.cruller;

import dev.cruller.runtime.api.DeviceQueues;
import dev.cruller.runtime.objects.ClDeviceQueue;

/**
 * A queue that kernels enqueue blocks to, and the argument for a {@code queue_t}. A kernel that only calls {@code
 * get_default_queue()} needs none, since its context makes a default queue of the largest size.
 */
public final class DeviceQueue implements AutoCloseable {
    private final Owned<ClDeviceQueue> queue;

    DeviceQueue(Context context, Device device, long byteSize) {
        queue = context.own(
                "device queue",
                Calls.get(() -> DeviceQueues.create(context.unwrap(), device.unwrap(), byteSize, false)));
    }

    /** The room for commands that have not started. */
    public long byteSize() {
        return unwrap().inKernels().size();
    }

    /** Makes this what {@code get_default_queue()} gives in later launches, until it is closed. */
    public void makeDefault() {
        Calls.run(() -> DeviceQueues.setDefault(queue.context().unwrap(), unwrap().device(), unwrap()));
    }

    /** Frees the queue. Launches that were enqueued before may still use it. */
    @Override
    public void close() {
        queue.close();
    }

    ClDeviceQueue unwrap() {
        return queue.get();
    }
}
