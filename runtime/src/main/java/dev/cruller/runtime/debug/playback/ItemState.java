package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.Detail.Range.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A work-item of the running group. */
public final class ItemState {
    private final NdRange range;
    private final Extent group;
    private final Extent groupSize;
    private final int index;
    private final Extent localId;
    private final Extent id;
    private final List<CallFrame> frames = new ArrayList<>(2);

    /** How often it has been at each statement. */
    private long[] visits = {};

    ItemState(NdRange range, Extent group, int index) {
        this.range = range;
        this.group = group;
        this.index = index;
        groupSize = sizeOf(range, group);
        localId = new Extent(
                index % groupSize.x(), index / groupSize.x() % groupSize.y(), index / groupSize.x() / groupSize.y());
        id = new Extent(globalId(0), globalId(1), globalId(2));
    }

    /** The last group of a dimension may be smaller. */
    static Extent sizeOf(NdRange range, Extent group) {
        long[] size = new long[3];
        Arrays.setAll(
                size,
                d -> Math.min(
                        range.local().get(d),
                        range.global().get(d) - group.get(d) * range.local().get(d)));
        return new Extent(size[0], size[1], size[2]);
    }

    private long globalId(int d) {
        return range.offset().get(d) + group.get(d) * range.local().get(d) + localId.get(d);
    }

    public Extent id() {
        return id;
    }

    public Extent localId() {
        return localId;
    }

    public Extent group() {
        return group;
    }

    /** Its linear local id. */
    public int index() {
        return index;
    }

    /** The kernel's first; empty before it starts and once it has ended. */
    public List<CallFrame> frames() {
        return frames;
    }

    long visit(int statement) {
        if (statement >= visits.length) {
            visits = Arrays.copyOf(visits, 2 * statement + 16);
        }
        return ++visits[statement];
    }

    /** Its ids and sizes, at {@link Property#index}. */
    List<Long> properties(int subGroupSize) {
        List<Long> table = new ArrayList<>();
        for (Property property : Property.values()) {
            for (int d = 0; d < 3; d++) {
                table.add(
                        switch (property) {
                            case GLOBAL_ID -> id.get(d);
                            case LOCAL_ID -> localId.get(d);
                            case GROUP_ID -> group.get(d);
                            case GLOBAL_SIZE -> range.global().get(d);
                            case GLOBAL_OFFSET -> range.offset().get(d);
                            case LOCAL_SIZE -> groupSize.get(d);
                            case ENQUEUED_LOCAL_SIZE -> range.local().get(d);
                            case GROUP_COUNT -> range.groups(d);
                            case DIMENSIONS -> (long) range.dimensions();
                            case MAX_SUB_GROUP_SIZE -> (long) subGroupSize;
                        });
            }
        }
        return table;
    }
}
