package dev.cruller.runtime.scheduling;

import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_BUFFER_KHR;

import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ContextObject;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.site.CallSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Commands that are recorded once and enqueued many times. Its own lock guards it. */
public final class ClCommandBuffer extends ContextObject {
    /** Sync points differ between buffers, so that one of another buffer is refused. */
    private static final AtomicInteger LAST_SYNC_POINT = new AtomicInteger();

    private final ClQueue queue;
    private final Info properties;
    private final long flags;
    private final long assertions;
    private final List<RecordedCommand> commands = new ArrayList<>();
    private final Map<Integer, Integer> numbersOfSyncPoints = new HashMap<>();
    private final List<ClMutableCommand> handles = new ArrayList<>();

    /** The number of what each new command follows: the last command in order, or the last barrier out of order. */
    private int fence;

    /** The last barrier that waited for all before it. */
    private int lastFullBarrier;

    private boolean isFinalized;

    public ClCommandBuffer(ClQueue queue, long[] properties, long flags, long assertions) {
        super(queue.context());
        this.queue = queue;
        this.properties = Info.sizes(properties);
        this.flags = flags;
        this.assertions = assertions;
        queue.hold();
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_COMMAND_BUFFER_KHR;
    }

    @Override
    public String noun() {
        return "command buffer";
    }

    @Override
    protected void free() {
        handles.forEach(ClObject::drop);
        commands.forEach(command -> command.work().uses().forEach(ClObject::drop));
        commands.clear();
        queue.drop();
    }

    /** The queue that it was recorded for. */
    public ClQueue queue() {
        return queue;
    }

    public Info properties() {
        return properties;
    }

    public boolean has(long flag) {
        return (flags & flag) != 0;
    }

    /** What the host has asserted of all its launches. */
    public long assertions() {
        return assertions;
    }

    public synchronized boolean isFinalized() {
        return isFinalized;
    }

    public synchronized void endRecording() {
        isFinalized = true;
    }

    public synchronized List<RecordedCommand> commands() {
        return List.copyOf(commands);
    }

    public synchronized RecordedCommand command(int number) {
        return commands.get(number - 1);
    }

    /** The number of the command that has a sync point; zero if none here has it. */
    public synchronized int numberOf(int syncPoint) {
        return numbersOfSyncPoints.getOrDefault(syncPoint, 0);
    }

    /** Adds a command that follows those with some numbers, and gives its sync point. */
    public synchronized int add(RecordedCommand.Work work, List<Integer> numbers) {
        work.uses().forEach(ClObject::hold);
        int number = commands.size() + 1;
        boolean isBarrier = work instanceof RecordedCommand.Fixed fixed && fixed.command() instanceof Command.Marker;
        Set<Integer> waits = new TreeSet<>(numbers);
        if (fence != 0) {
            waits.add(fence);
        }
        if (isBarrier && numbers.isEmpty()) {
            IntStream.range(lastFullBarrier + 1, number).forEach(waits::add);
            lastFullBarrier = number;
        }
        if (isBarrier || queue.isInOrder()) {
            fence = number;
        }
        CallSite site = madeAt().equals(CallSite.UNKNOWN) ? CallSite.UNKNOWN : CallSite.here();
        commands.add(new RecordedCommand(number, List.copyOf(waits), site, work));
        int syncPoint = LAST_SYNC_POINT.incrementAndGet();
        numbersOfSyncPoints.put(syncPoint, number);
        return syncPoint;
    }

    /** Gives the objects that the command used before, which the caller drops outside the lock. */
    public synchronized List<? extends ClObject> replace(int number, RecordedCommand.Work work) {
        work.uses().forEach(ClObject::hold);
        RecordedCommand old = command(number);
        commands.set(number - 1, new RecordedCommand(number, old.waits(), old.site(), work));
        return old.work().uses();
    }

    /** Takes over the host's reference, since a command's handle lives exactly as long as its buffer. */
    public synchronized void own(ClMutableCommand handle) {
        handle.hold();
        handle.release();
        handles.add(handle);
    }
}
