package dev.cruller.runtime.debug.explain;

import dev.cruller.backend.launch.Extent;
import dev.cruller.ir.Location;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryAreas;
import dev.cruller.runtime.debug.value.MemoryView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A read or a write that a work-item made, or a join of several. Steps compare by identity. */
final class FlowStep {
    /** The most bytes of a value that are kept. */
    static final int LARGEST = 256;

    /**
     * What a read or a write did.
     *
     * @param cells the bytes; none if they were too many
     */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes the cells.
    record Access(
            boolean writes,
            long time,
            Extent item,
            Location location,
            MemoryAreas areas,
            MemoryArea area,
            long address,
            long size,
            char[] cells) {
        String name() {
            return area.piece(address, size).name();
        }

        String value() {
            MemoryView view = new MemoryView(areas, 0);
            return cells.length < size
                    ? "{...}"
                    : new Datum("", area.piece(address, size).layout(), view, view.hold(cells)).text();
        }

        @Override
        public String toString() {
            return name() + " = " + value();
        }
    }

    /** Null for a join. */
    final @Nullable Access access;

    /** For a read, the writes that it saw. Otherwise the steps that the value was computed from. */
    List<FlowStep> sources;

    /** The steps that the address was computed from. */
    List<FlowStep> addressSources;

    /** For a read: a group that was not followed may have written some of its bytes. */
    boolean mayBeForeign;

    /** For a write: it hands the kernel one of its arguments. */
    boolean isArgument;

    boolean isForgotten;

    FlowStep(@Nullable Access access, List<FlowStep> sources, List<FlowStep> addressSources) {
        this.access = access;
        this.sources = sources;
        this.addressSources = addressSources;
    }

    Access access() {
        return Objects.requireNonNull(access);
    }

    /** Lets go of what came before it. */
    void forget() {
        isForgotten = !sources.isEmpty();
        sources = List.of();
        addressSources = List.of();
    }

    /** The reads of the user's variables and buffers behind some steps, looking through all that has no name. */
    static List<FlowStep> readsBehind(List<FlowStep> steps) {
        List<FlowStep> reads = new ArrayList<>();
        Set<FlowStep> seen = new HashSet<>();
        for (Deque<FlowStep> left = new ArrayDeque<>(steps); !left.isEmpty(); ) {
            FlowStep step = left.pop();
            if (!seen.add(step)) {
                continue;
            }
            if (step.access != null && !step.access.area().name().isEmpty()) {
                reads.add(step);
            } else {
                left.addAll(step.sources);
                left.addAll(step.addressSources);
            }
        }
        reads.sort(Comparator.comparingLong(read -> read.access().time()));
        return reads;
    }
}
