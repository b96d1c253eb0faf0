package dev.cruller.runtime.debug.explain;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import dev.cruller.runtime.debug.playback.ItemState;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.MemoryArea;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows values through the work-groups that a playback looks into. Each byte of memory leads to the step that wrote it. */
final class FlowRecorder {
    /** Bounds the memory that a long loop takes. */
    static final int MOST_STEPS = 500_000;

    private static final int PAGE_BITS = 6;
    private static final int PAGE = 1 << PAGE_BITS;

    private final Map<Long, @Nullable FlowStep[]> pages = new HashMap<>();
    private final Set<MemoryArea> writtenElsewhere = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<FlowStep> recent = new ArrayDeque<>();

    /** Those of each work-item of the running group, by its index. */
    private final List<List<@Nullable FlowStep>> registers = new ArrayList<>();

    private long group = -1;

    void record(Playback at) {
        if (at.groupTurn() != group) {
            group = at.groupTurn();
            registers.clear();
        }
        if (at.item() instanceof ItemState item) {
            follow(at, item);
        } else if (at.point() instanceof TracePoint.Wrote
                && at.accessed() instanceof MemoryArea area
                && area.isGlobal()) {
            writtenElsewhere.add(area);
            for (long address = at.address(); !pages.isEmpty() && address < at.address() + at.size(); address++) {
                @Nullable FlowStep[] page = pages.get(address >>> PAGE_BITS);
                if (page != null) {
                    page[(int) address & (PAGE - 1)] = null;
                }
            }
        }
    }

    private void follow(Playback at, ItemState item) {
        while (registers.size() <= item.index()) {
            registers.add(new ArrayList<>());
        }
        List<@Nullable FlowStep> own = registers.get(item.index());
        switch (at.point()) {
            case TracePoint.Read read ->
                set(
                        own,
                        read.register(),
                        at.accessed() instanceof MemoryArea area
                                ? kept(read(
                                        at, read.location(), area, at.address(), at.size(), get(own, read.address())))
                                : null);
            case TracePoint.Wrote wrote
            when at.accessed() instanceof MemoryArea area -> {
                FlowStep step = kept(new FlowStep(
                        access(at, true, wrote.location(), area, at.address(), at.size()),
                        get(own, wrote.value()),
                        get(own, wrote.address())));
                step.isArgument = item.frames().size() == 1
                        && item.frames().getFirst().statement() == null
                        && area.space() == Space.PRIVATE
                        && FlowStep.readsBehind(step.sources).isEmpty();
                for (long address = at.address(); address < at.address() + at.size(); address++) {
                    pages.computeIfAbsent(address >>> PAGE_BITS, _ -> new FlowStep[PAGE])[(int) address & (PAGE - 1)] =
                            step;
                }
            }
            case TracePoint.Move move -> {
                List<List<FlowStep>> moved = move.sources().stream()
                        .map(sources -> get(own, sources))
                        .toList();
                for (int i = 0; i < moved.size(); i++) {
                    List<FlowStep> steps = moved.get(i);
                    set(
                            own,
                            move.targets().get(i),
                            steps.isEmpty()
                                    ? null
                                    : steps.size() == 1
                                            ? steps.getFirst()
                                            : kept(new FlowStep(null, steps, List.of())));
                }
            }
            case null, default -> {}
        }
    }

    /** A read of some bytes at this moment. What is unset has no writer, whatever lay there before. */
    FlowStep read(
            Playback at, Location location, MemoryArea area, long start, long size, List<FlowStep> addressSources) {
        FlowStep.Access access = access(at, false, location, area, start, size);
        Set<FlowStep> writers = new LinkedHashSet<>();
        boolean lacksWriter = false;
        for (long i = 0; i < size; i++) {
            FlowStep writer = pages.get((start + i) >>> PAGE_BITS) instanceof FlowStep[] page
                    ? page[(int) (start + i) & (PAGE - 1)]
                    : null;
            if (writer == null) {
                lacksWriter = true;
            } else if (i >= access.cells().length || access.cells()[(int) i] >> Byte.SIZE != 0xff || area.isGlobal()) {
                writers.add(writer);
            }
        }
        FlowStep step = new FlowStep(access, List.copyOf(writers), addressSources);
        step.mayBeForeign = lacksWriter
                && area.isGlobal()
                && !writtenElsewhere.isEmpty()
                && writtenElsewhere.stream().anyMatch(other -> other.holds(start, 1));
        return step;
    }

    private static FlowStep.Access access(
            Playback at, boolean writes, Location location, MemoryArea area, long start, long size) {
        ItemState item = Objects.requireNonNull(at.item());
        char[] cells = new char[size > FlowStep.LARGEST ? 0 : (int) size];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (char) at.areas().cell(area, item.index(), start + i);
        }
        return new FlowStep.Access(writes, at.time(), item.id(), location, at.areas(), area, start, size, cells);
    }

    private FlowStep kept(FlowStep step) {
        recent.add(step);
        if (recent.size() > MOST_STEPS) {
            recent.remove().forget();
        }
        return step;
    }

    private static List<FlowStep> get(List<@Nullable FlowStep> own, List<Integer> numbers) {
        List<FlowStep> steps = new ArrayList<>(numbers.size());
        for (int number : numbers) {
            if (number < own.size() && own.get(number) instanceof FlowStep step) {
                steps.add(step);
            }
        }
        return steps.isEmpty() ? List.of() : steps;
    }

    private static void set(List<@Nullable FlowStep> own, int number, @Nullable FlowStep step) {
        while (own.size() <= number) {
            own.add(null);
        }
        own.set(number, step);
    }
}
