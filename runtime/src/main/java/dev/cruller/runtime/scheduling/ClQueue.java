package dev.cruller.runtime.scheduling;

import static dev.cruller.runtime.Cl.CL_COMMAND_COMMAND_BUFFER_KHR;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.CommandQueueObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command queue. The scheduler's lock guards the fields that are not private. */
public final class ClQueue extends CommandQueueObject {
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
        super(context, device, properties);
        this.flags = flags;
        context.queues().add(this);
    }

    @Override
    protected void free() {
        context().queues().remove(this);
    }

    @Override
    public String noun() {
        return "command queue";
    }

    @Override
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

    public boolean isInOrder() {
        return (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
    }

    /**
     * The caller owns a reference to the event.
     *
     * @throws ClException if the command is blocking and fails
     */
    public ClEvent enqueue(Command command, boolean blocking, List<ClEvent> waits) {
        ClEvent event = new ClEvent(this, command, null);
        observer().enqueued(event, command, waits, blocking);
        CommandScheduler.SHARED.submit(event, waits, blocking);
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

    /**
     * Enqueues a command buffer. The caller owns a reference to the event, which is that of its end.
     *
     * @param commands one for each recorded command
     */
    public ClEvent enqueue(
            ClCommandBuffer buffer, List<RecordedCommand> recorded, List<Command> commands, List<ClEvent> waits) {
        Command edge = new Command.Marker(CL_COMMAND_COMMAND_BUFFER_KHR);
        ClEvent start = new ClEvent(this, edge, new BufferPart.Start(buffer));
        List<ClEvent> inner = new ArrayList<>(List.of(start));
        List<CommandScheduler.Entry> entries = new ArrayList<>(List.of(new CommandScheduler.Entry(start, edge, waits)));
        for (RecordedCommand step : recorded) {
            Command command = commands.get(step.number() - 1);
            ClEvent event = new ClEvent(this, command, new BufferPart.Step(start, buffer, step));
            entries.add(new CommandScheduler.Entry(
                    event,
                    command,
                    step.waits().isEmpty()
                            ? List.of(start)
                            : step.waits().stream().map(inner::get).toList()));
            inner.add(event);
        }
        ClEvent end = new ClEvent(this, edge, new BufferPart.End(start, buffer));
        entries.add(new CommandScheduler.Entry(end, edge, inner));
        observer().together(() -> {
            entries.forEach(entry -> observer().enqueued(entry.event(), entry.command(), entry.waits(), false));
            CommandScheduler.SHARED.submit(entries);
        });
        inner.forEach(ClEvent::release);
        return end;
    }

    /** Hands ready commands to a worker. */
    public void flush() {
        observer().flushed(this);
        CommandScheduler.SHARED.flush(this);
    }

    /** Waits for every command so far, and throws the failure of one of them that the host has not seen, if any. */
    public void finish() {
        drain();
        ClException failure = CommandScheduler.SHARED.takeFailure(this);
        if (failure != null) {
            throw failure.withCode(failure.code());
        }
    }

    /** Waits for all commands so far, and leaves their failures for {@link #finish}. */
    public void drain() {
        observer().draining(this);
        CommandScheduler.SHARED.drain(this);
        observer().drained(this);
    }

    private CommandObserver observer() {
        return CommandObserver.of(context());
    }
}
