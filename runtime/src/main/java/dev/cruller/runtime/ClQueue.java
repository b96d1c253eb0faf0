package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command queue. The scheduler's lock guards the fields that are not private. */
public final class ClQueue extends ContextObject {
    private final ClDevice device;
    private final Info properties;
    private volatile long flags;

    /** The commands that have not ended, oldest first. */
    final LinkedHashSet<ClEvent> pending = new LinkedHashSet<>();

    /** The commands whose dependencies have ended, and that any thread may run. */
    final ArrayDeque<ClEvent> ready = new ArrayDeque<>();

    /** What every new command follows: the last command in order, or the last barrier out of order. */
    @Nullable
    ClEvent fence;

    int running;

    /** Whether a worker is on its way. On a busy machine that takes long, and sending more would only add threads. */
    boolean expectsWorker;

    /** The scheduler's tick at which this came to have a command that no thread is about to take; -1 if it has none. */
    long unattendedSince = -1;

    /**
     * Counts the failures that the host has seen. A failure passes along the queue's own order only within an epoch,
     * so that a host that has been told can go on using the queue.
     */
    long epoch;

    /** The first command that failed by itself since the host last saw a failure. */
    @Nullable
    ClEvent unseenFailure;

    public ClQueue(ClContext context, ClDevice device, long flags, long[] properties) {
        super(context);
        this.device = device;
        this.flags = flags;
        this.properties = Info.sizes(properties);
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_COMMAND_QUEUE;
    }

    @Override
    public String noun() {
        return "command queue";
    }

    public ClDevice device() {
        return device;
    }

    public long flags() {
        return flags;
    }

    /** Changing the order of execution first waits for the commands that were enqueued under the old one. */
    public void setFlags(long newFlags) {
        if (((flags ^ newFlags) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
            drain();
        }
        flags = newFlags;
    }

    public Info properties() {
        return properties;
    }

    public boolean isInOrder() {
        return (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    }

    /**
     * The one way in for every command. The caller owns a reference to the event.
     *
     * @param uses the objects to keep alive until the command ends
     * @throws ClException if the command is blocking and fails
     */
    public ClEvent enqueue(int type, boolean blocking, List<? extends ClObject> uses, List<ClEvent> waits, Work work) {
        ClEvent event = new ClEvent(this, type, uses, work);
        context().watcher().enqueued(event, uses, waits, work);
        scheduler().submit(event, waits, blocking);
        if (blocking) {
            try {
                event.await();
            } catch (ClException e) {
                event.release();
                throw e;
            }
        }
        return event;
    }

    /** Hands ready commands to a worker. */
    public void flush() {
        scheduler().flush(this);
    }

    /** Waits for every command so far, and throws the failure of one of them that the host has not seen, if any. */
    public void finish() {
        drain();
        ClException failure = scheduler().takeFailure(this);
        if (failure != null) {
            throw failure.withCode(failure.code());
        }
    }

    private void drain() {
        context().watcher().awaiting(null);
        scheduler().drain(this);
        context().watcher().drained(this);
    }

    private Scheduler scheduler() {
        return context().platform().scheduler();
    }
}
