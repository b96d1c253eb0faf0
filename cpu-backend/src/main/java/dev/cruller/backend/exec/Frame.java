package dev.cruller.backend.exec;

import dev.cruller.backend.check.Monitor;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Location;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The state of the work-group that one thread is running with one kind of code. Generated code reads and writes the
 * public fields directly. A {@code lane} counts work-items from the one at {@link #x}.
 */
public final class Frame {
    /** The backing of each numbered object. That of a private one holds a copy for each slot. */
    final MemorySegment[] segments;

    /** The same array. From the cast that this type needs, C2 learns the class of a segment for all its uses. */
    public final Object[] untypedSegments;
    /** The kernel's scalar arguments, as raw bits. */
    public final long[] arguments;
    /** The properties of the launch, at {@link Detail.Range.Property#index}. For the global id, that of the group's first work-item. */
    public final long[] range = new long[Detail.Range.Property.TABLE_SIZE];

    /** Scratch, for lanes, calls and split methods. */
    public final int[] ints;

    public final long[] longs;
    public final float[] floats;
    public final double[] doubles;
    public final Object[] references;

    /** What work-items keep across barriers: value {@code k} of a work-item is at {@code k * slots + slot}. */
    public final int[] itemInts;

    public final long[] itemLongs;
    public final float[] itemFloats;
    public final double[] itemDoubles;

    /** What the group kept at the last barrier, as raw bits. */
    public final long[] saved;
    /** What it will have kept at the next. The two differ since work-items run a region one after another. */
    public final long[] saving;

    /** The slots from one row of work-items to the next, a multiple of the lanes; zero if all rows share theirs. */
    public final int pitch;

    public final int slots;
    public final Memory memory;
    public final Cells cells;

    /** Numbers that the code loads as vectors. */
    public final int[] patterns;

    /** Null unless the launch is checked. */
    public final @Nullable Monitor monitor;

    /** Null unless the launch is shuffled. */
    public final @Nullable ShuffledItemOrder itemOrder;

    public int width;
    public int height;
    public int depth;

    /** The local id of the work-item in the first lane. */
    public int x;

    public int y;
    public int z;

    public volatile boolean stopping;

    final Executable executable;
    final Invocation invocation;

    Frame(Executable executable, Invocation invocation) {
        this.executable = executable;
        this.invocation = invocation;
        Extent local = invocation.launch.range().local();
        int lanes = executable.lanes();
        boolean overlap = executable.kernel().regions().overlapItems();
        pitch = overlap ? Math.ceilDiv((int) local.x(), lanes) * lanes : 0;
        slots = overlap ? pitch * (int) (local.y() * local.z()) : lanes;
        arguments = invocation.words;
        Executable.Counts scratch = executable.scratch();
        ints = new int[scratch.ints()];
        longs = new long[scratch.longs()];
        floats = new float[scratch.floats()];
        doubles = new double[scratch.doubles()];
        references = new Object[scratch.references()];
        Executable.Counts perItem = executable.perItem();
        itemInts = new int[perItem.ints() * slots];
        itemLongs = new long[perItem.longs() * slots];
        itemFloats = new float[perItem.floats() * slots];
        itemDoubles = new double[perItem.doubles() * slots];
        saved = new long[executable.perGroup()];
        saving = new long[executable.perGroup()];
        segments = new MemorySegment[executable.kernel().objects().size()];
        untypedSegments = segments;
        memory = new Memory(this);
        cells = new Cells(this);
        patterns = executable.patterns().toIntArray();
        monitor = invocation.checked == null
                ? null
                : new Monitor(invocation.checked, executable.kernel().objects(), memory, lanes, overlap);
        itemOrder = invocation.launch.shuffle() instanceof Long seed ? new ShuffledItemOrder(this, seed) : null;
    }

    /** Where the work-item in the first lane keeps its private memory and its saved values. */
    public int slot() {
        return pitch == 0 ? 0 : (z * height + y) * pitch + x;
    }

    public RuntimeException trap(int site, int lane) {
        return new FaultException(fault(Fault.Kind.TRAP, site, lane, "", 0, 0, "reached a trap or unreachable code"));
    }

    public RuntimeException wrongProof() {
        return new IllegalStateException("an access of kernel " + kernelName() + " that was proven safe is not");
    }

    public RuntimeException stopped(int site, int lane) {
        return stoppedAt(site(site).location(), lane);
    }

    RuntimeException stoppedAt(Location location, int lane) {
        return new FaultException(new Fault(
                Fault.Kind.CANCELLED,
                kernelName(),
                withCalls(location),
                workItem(lane),
                invocation.launch.range(),
                "",
                0,
                0,
                "was stopped " + invocation.launch.cancellation().reason()));
    }

    /** Takes the operands after the format from {@link #longs}, as raw bits; a pointer takes two words. */
    public int print(int site, int object, long offset, int firstWord, int lane) {
        return Printing.print(this, site, object, offset, firstWord, lane);
    }

    /** Takes all operands in the same way. {@code isHeeded} is zero if nothing uses the result. */
    public long enqueue(int site, int firstWord, int isHeeded, int lane) {
        return new DeviceCall(this, firstWord, lane).make(site(site), isHeeded != 0);
    }

    public long atomic(int site, int object, long offset, long first, long second, int lane) {
        return Atomics.apply(this, site, object, offset, first, second, lane);
    }

    public long clock() {
        return invocation.clock();
    }

    Site site(int index) {
        return executable.sites().get(index);
    }

    Fault fault(Fault.Kind kind, int site, int lane, String object, long offset, long size, String description) {
        return new Fault(
                kind,
                kernelName(),
                withCalls(site(site).location()),
                workItem(lane),
                invocation.launch.range(),
                object,
                offset,
                size,
                description);
    }

    Location withCalls(Location location) {
        return monitor == null ? location : monitor.withCalls(location);
    }

    private String kernelName() {
        return executable.kernel().signature().title();
    }

    Extent workItem(int lane) {
        int first = Detail.Range.Property.GLOBAL_ID.index(0);
        return new Extent(range[first] + x + lane, range[first + 1] + y, range[first + 2] + z);
    }
}
