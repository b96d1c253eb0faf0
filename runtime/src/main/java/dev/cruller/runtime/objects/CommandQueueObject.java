package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;

/** What a {@code cl_command_queue} stands for: a queue of the host's, or one on the device. */
public abstract class CommandQueueObject extends ContextObject {
    private final ClDevice device;
    private final Info properties;

    protected CommandQueueObject(ClContext context, ClDevice device, long[] properties) {
        super(context);
        this.device = device;
        this.properties = Info.sizes(properties);
    }

    @Override
    public final int invalidCode() {
        return CL_INVALID_COMMAND_QUEUE;
    }

    public final ClDevice device() {
        return device;
    }

    public final Info properties() {
        return properties;
    }

    public abstract long flags();
}
