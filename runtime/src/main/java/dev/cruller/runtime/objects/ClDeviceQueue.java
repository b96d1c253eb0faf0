package dev.cruller.runtime.objects;

/** A queue that only kernels put commands in. */
public final class ClDeviceQueue extends CommandQueueObject {
    private final long flags;
    private final QueueHandle inKernels;

    ClDeviceQueue(ClContext context, ClDevice device, long flags, long[] properties, QueueHandle inKernels) {
        super(context, device, properties);
        this.flags = flags;
        this.inKernels = inKernels;
    }

    @Override
    public String noun() {
        return "device queue";
    }

    @Override
    protected void free() {
        context().deviceQueues().remove(this);
    }

    @Override
    public long flags() {
        return flags;
    }

    public QueueHandle inKernels() {
        return inKernels;
    }
}
