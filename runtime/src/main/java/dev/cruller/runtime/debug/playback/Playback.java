package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.backend.trace.TracedMemory;
import dev.cruller.backend.trace.Tracer;
import dev.cruller.findings.Finding;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryAreas;
import dev.cruller.runtime.debug.value.MemoryView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a debuggee. Its events are the points that work-items reach, and findings. They are the same in every run,
 * so their count, the time, names a moment. The accessors tell of the latest one, while it is tested or paused at.
 */
public final class Playback implements AutoCloseable {
    /** Why {@link #runUntil} came back. */
    public enum Halt {
        REACHED,
        INTERRUPTED,
        ENDED
    }

    private final Debuggee debuggee;
    private final List<TracePoint> points;
    private final int[] statementNumbers;

    /** Whether a point is a write or a trap, which may count even in a group that is skimmed. */
    private final boolean[] isUrgent;

    private final Launch launch;
    private final MemoryAreas globalAreas;
    private final KernelThread thread;
    private final Set<Location> faults = new HashSet<>();
    private Predicate<Playback> looksInto = _ -> false;
    private Predicate<Playback> goal = _ -> false;
    private Halt halt = Halt.ENDED;
    private MemoryAreas areas;
    private @Nullable TracedMemory memory;
    private List<ItemState> items = List.of();
    private long time;
    private long groupTurn = -1;
    private Extent group = Extent.ZERO;
    private boolean isSkimming;
    private @Nullable ItemState item;
    private @Nullable TracePoint point;
    private @Nullable Finding finding;
    private @Nullable Fault failure;
    private boolean startsLine;
    private boolean hasEnded;
    private int object;
    private long address;
    private long size;

    Playback(Debuggee debuggee, SetBytes setBytes, Consumer<byte[]> printed) {
        this.debuggee = debuggee;
        launch = debuggee.tracedLaunch(setBytes, printed, this::found, this::faulted);
        points = debuggee.points();
        statementNumbers = new int[points.size()];
        isUrgent = new boolean[points.size()];
        for (int i = 0, count = 0; i < points.size(); i++) {
            statementNumbers[i] = points.get(i) instanceof TracePoint.Statement ? count++ : -1;
            isUrgent[i] = points.get(i) instanceof TracePoint.Trap
                    || points.get(i) instanceof TracePoint.Writing
                    || points.get(i) instanceof TracePoint.Wrote;
        }
        globalAreas = new MemoryAreas(debuggee.globalAreas(), setBytes);
        areas = globalAreas;
        thread = new KernelThread(this::run, launch.cancellation());
    }

    /**
     * Runs until an event passes a test. Both tests are made on the kernel's thread.
     *
     * @param groups tested as each group starts. One that fails it is only skimmed, which is much faster: it has no
     *     work-items to look at, and only its findings and its writes to global memory are tested.
     */
    public Halt runUntil(Predicate<Playback> groups, Predicate<Playback> test) {
        looksInto = groups;
        goal = test;
        halt = Halt.ENDED;
        if (!hasEnded) {
            thread.resume(debuggee.timeLimit(), debuggee::interrupt);
        }
        return halt;
    }

    private void run() {
        try {
            debuggee.traced().run(launch, new Hooks());
        } catch (FaultException e) {
            failure = e.fault();
        } finally {
            hasEnded = true;
            item = null;
            point = null;
            finding = null;
            areas = globalAreas;
        }
    }

    /** What the kernel calls. */
    private final class Hooks implements Tracer {
        @Override
        public void startGroup(long[] id, TracedMemory groupMemory) {
            if (!groupMemory.equals(memory)) {
                memory = groupMemory;
                areas = globalAreas.with(groupMemory, debuggee.signature().parameters());
                // What an earlier run left there must not steer a kernel that reads it by mistake.
                groupMemory.parts().stream()
                        .filter(part -> part.variable().space() == Space.PRIVATE
                                || part.variable().space() == Space.LOCAL)
                        .forEach(part -> part.segment().fill((byte) 0));
            }
            groupTurn++;
            group = new Extent(id[0], id[1], id[2]);
            item = null;
            startsLine = false;
            isSkimming = !looksInto.test(Playback.this);
            items = new ArrayList<>();
            for (long count = ItemState.sizeOf(launch.range(), group).product();
                    !isSkimming && items.size() < count; ) {
                items.add(new ItemState(launch.range(), group, items.size()));
            }
        }

        @Override
        public void at(int number, int index, int accessed, long offset, long length) {
            if (isSkimming
                    && !(isUrgent[number] && (length == 0 || areas.isGlobal(accessed)))
                    && !debuggee.isInterrupted()) {
                time++;
            } else {
                look(number, index, accessed, offset, length);
            }
        }

        private void look(int number, int index, int accessed, long offset, long length) {
            TracePoint reached = points.get(number);
            if (reached instanceof TracePoint.Trap(Location location)) {
                found(debuggee.checks().beforeTrap(location, new ItemState(launch.range(), group, index).id()));
                return;
            }
            point = reached;
            object = accessed;
            address = Objects.requireNonNull(memory).base(accessed) + offset;
            size = length;
            if (!isSkimming) {
                track(items.get(index), reached, number);
            }
            happen();
        }

        private void track(ItemState running, TracePoint reached, int number) {
            List<CallFrame> frames = running.frames();
            item = running;
            startsLine = false;
            switch (reached) {
                case TracePoint.Read _,
                        TracePoint.Writing _,
                        TracePoint.Wrote _,
                        TracePoint.Move _,
                        TracePoint.Trap _ -> {}
                case TracePoint.Statement statement ->
                    startsLine = frames.getLast().arrive(statement, number, running.visit(statementNumbers[number]));
                case TracePoint.Enter enter -> frames.add(new CallFrame(enter));
                case TracePoint.Placed placed -> frames.getLast().addresses.put(placed.variable(), address);
                case TracePoint.Leave _ -> frames.removeLast();
            }
        }
    }

    private void faulted(Fault fault) {
        if (faults.add(fault.location())) {
            found(debuggee.checks().finding(fault));
        }
        if (!debuggee.toleratesBounds()) {
            throw new FaultException(fault);
        }
    }

    private void found(Finding found) {
        point = null;
        startsLine = false;
        for (ItemState each : items) {
            if (List.of(each.id().x(), each.id().y(), each.id().z()).equals(found.workItem())) {
                item = each;
            }
        }
        finding = found;
        happen();
        finding = null;
    }

    private void happen() {
        time++;
        if (goal.test(this)) {
            halt = Halt.REACHED;
            thread.pause();
        } else if (debuggee.takeInterrupt()) {
            halt = Halt.INTERRUPTED;
            thread.pause();
        }
    }

    /** Zero before the start. */
    public long time() {
        return time;
    }

    public boolean hasEnded() {
        return hasEnded;
    }

    /** What made the launch fail, once it has. */
    public @Nullable Fault failure() {
        return failure;
    }

    /** How many groups ran before this one. */
    public long groupTurn() {
        return groupTurn;
    }

    public boolean groupHolds(Extent id) {
        NdRange range = launch.range();
        return IntStream.range(0, 3)
                .allMatch(
                        d -> (id.get(d) - range.offset().get(d)) / range.local().get(d) == group.get(d));
    }

    public boolean isSkimming() {
        return isSkimming && !hasEnded;
    }

    /** Null before the start, after the end, and while skimming. */
    public @Nullable ItemState item() {
        return item;
    }

    public List<ItemState> itemsOfGroup() {
        return items;
    }

    /** The calls that the work-item is in, with those that were inlined before the program came here. */
    public int depth() {
        return item == null
                ? 0
                : item.frames().stream()
                        .mapToInt(frame -> 1 + frame.location().calls().size())
                        .sum();
    }

    public @Nullable TracePoint point() {
        return point;
    }

    public @Nullable Finding finding() {
        return finding;
    }

    public boolean startsLine() {
        return startsLine;
    }

    public MemoryAreas areas() {
        return areas;
    }

    /** The memory that an access goes to; null if it is out of bounds. */
    public @Nullable MemoryArea accessed() {
        return areas.accessed(object, address, size);
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    public MemoryView view() {
        return new MemoryView(areas, item == null ? 0 : item.index());
    }

    /** Ends the run from any thread, and waits for that. */
    @Override
    public void close() {
        thread.close();
    }
}
