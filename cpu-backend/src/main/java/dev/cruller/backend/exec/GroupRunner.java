package dev.cruller.backend.exec;

import dev.cruller.backend.check.Monitor;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.lower.Regions;
import dev.cruller.ir.Detail;
import org.jspecify.annotations.Nullable;

/** Runs work-groups of one launch, one after another, with one kind of code. It belongs to one thread. */
public final class GroupRunner implements AutoCloseable {
    private static final int FIRST_ITEM = Detail.Range.Property.GLOBAL_ID.index(0);
    private static final int GROUP_ID = Detail.Range.Property.GROUP_ID.index(0);
    private static final int LOCAL_SIZE = Detail.Range.Property.LOCAL_SIZE.index(0);

    private final Frame frame;
    private final RegionCode code;
    private final NdRange range;
    private final @Nullable Scheduler scheduler;
    private boolean lacksTables;

    public GroupRunner(Executable executable, Invocation invocation) {
        frame = new Frame(executable, invocation);
        code = executable.code();
        range = invocation.launch.range();
        scheduler = executable.kernel().regions().scheduled() ? new Scheduler(frame) : null;
        for (int d = 0; d < 3; d++) {
            set(Detail.Range.Property.GLOBAL_SIZE, d, range.global().get(d));
            set(Detail.Range.Property.GLOBAL_OFFSET, d, range.offset().get(d));
            set(Detail.Range.Property.ENQUEUED_LOCAL_SIZE, d, range.local().get(d));
            set(Detail.Range.Property.GROUP_COUNT, d, range.groups(d));
        }
        set(Detail.Range.Property.DIMENSIONS, 0, range.dimensions());
        set(Detail.Range.Property.MAX_SUB_GROUP_SIZE, 0, invocation.launch.subGroupSize());
        for (int object = 0; object < frame.segments.length; object++) {
            lacksTables |= executable.cells().getInt(object) != 0
                    && executable.kernel().uses().isTable(object);
        }
        invocation.join(frame);
        invocation.launch.cancellation().started();
    }

    /** Gets the copies of tables that the code would gather from, once it is sure to run. */
    public void fetchTables() {
        if (lacksTables) {
            lacksTables = false;
            frame.invocation.tables(frame).lendTo(frame);
        }
    }

    private void set(Detail.Range.Property property, int dimension, long value) {
        frame.range[property.index(dimension)] = value;
    }

    /**
     * Runs a box of work-items: a work-group, or any box if the kernel cannot tell.
     *
     * @param group its id
     * @param first the position of its first work-item, without the launch's offset
     */
    public void run(long[] group, long[] first, int width, int height, int depth) {
        for (int d = 0; d < 3; d++) {
            frame.range[GROUP_ID + d] = group[d];
            frame.range[FIRST_ITEM + d] = first[d] + range.offset().get(d);
        }
        frame.range[LOCAL_SIZE] = width;
        frame.range[LOCAL_SIZE + 1] = height;
        frame.range[LOCAL_SIZE + 2] = depth;
        frame.width = width;
        frame.height = height;
        frame.depth = depth;
        Monitor monitor = frame.monitor;
        if (monitor != null) {
            monitor.startGroup(group, width * height * depth);
        }
        if (scheduler != null) {
            scheduler.runGroup();
        } else {
            runInStep();
        }
        if (monitor != null) {
            monitor.endGroup();
        }
    }

    private void runInStep() {
        frame.saving[Regions.NEXT.index()] = Regions.DONE;
        for (int region = 0; region != Regions.DONE; region = (int) frame.saving[Regions.NEXT.index()]) {
            System.arraycopy(frame.saving, 0, frame.saved, 0, frame.saved.length);
            if (region != 0 && frame.monitor != null) {
                frame.monitor
                        .barriers()
                        .pass(frame.executable.kernel().regions().barrierBefore(region));
            }
            runRegion(frame, code, region);
        }
    }

    static void runRegion(Frame frame, RegionCode code, int region) {
        if (frame.stopping) {
            frame.x = 0;
            Regions regions = frame.executable.kernel().regions();
            throw frame.stoppedAt(
                    region == 0
                            ? regions.functions().getFirst().location()
                            : regions.barrierBefore(region).location(),
                    0);
        }
        if (frame.itemOrder != null) {
            frame.itemOrder.startRegion();
        }
        code.run(region, frame);
    }

    @Override
    public void close() {
        if (frame.monitor != null) {
            frame.monitor.close();
        }
        frame.memory.release();
    }
}
