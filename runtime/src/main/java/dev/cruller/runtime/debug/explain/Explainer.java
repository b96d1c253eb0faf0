package dev.cruller.runtime.debug.explain;

import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Location;
import dev.cruller.runtime.debug.playback.Debuggee;
import dev.cruller.runtime.debug.playback.Playback;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import dev.cruller.runtime.debug.value.MemoryArea;
import dev.cruller.runtime.debug.value.MemoryView;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Explains a value by playing its launch several times. Following values is slow and takes memory, so a cheap playback
 * first finds the work-groups that matter.
 */
public final class Explainer {
    /** The lines of a terminal. */
    public static final int SCREEN = 24;

    /** How often the search goes on into groups that wrote what the others read. */
    private static final int MOST_ROUNDS = 3;

    private static final int MOST_SOUGHT = 64;
    private static final int LARGEST = 4096;

    /** Some bytes of global memory, as they were at a time. */
    private record Sought(long address, long size, long time) {}

    /** When a byte was written, and in which group's turn. */
    private record Write(long time, long group) {}

    private final Debuggee debuggee;
    private final int lines;

    /** Takes the most lines to give, or zero for all. */
    public Explainer(Debuggee debuggee, int lines) {
        if (lines < 0) {
            throw new DebugException("an explanation cannot have " + lines + " lines");
        }
        this.debuggee = debuggee;
        this.lines = lines == 0 ? Integer.MAX_VALUE : lines;
    }

    /** Explains what an element of global memory holds after the launch. */
    public String atEnd(String element) {
        Playback start = debuggee.play(_ -> {});
        Datum datum =
                debuggee.expressions().evaluate(element, debuggee.viewpoints().of(start, null));
        MemoryArea area = areaOf(datum);
        long size = datum.layout().size();
        Set<Write> writes = lastWrites(List.of(new Sought(datum.address(), size, Long.MAX_VALUE)))
                .getFirst();
        if (writes.isEmpty()) {
            MemoryView view = debuggee.play(_ -> {}).view();
            return ExplanationText.unwritten(
                    area.piece(datum.address(), size).name(),
                    new Datum("", datum.layout(), view, datum.address()).text(),
                    debuggee);
        }
        Set<Long> groups = new HashSet<>();
        writes.forEach(write -> groups.add(write.group()));
        long time = writes.stream().mapToLong(Write::time).max().orElseThrow();
        return explain(time, groups, at -> new Datum(element, datum.layout(), at.view(), datum.address()));
    }

    /** Explains what something holds at a moment in a group's turn. */
    public String at(long time, long group, Function<Playback, Datum> target) {
        return explain(time, new HashSet<>(Set.of(group)), target);
    }

    /** Refuses what has no history, or too much. */
    public static MemoryArea areaOf(Datum datum) {
        if (MemoryView.isTemporary(datum.address())) {
            throw new DebugException("'" + datum.name() + "' is no element in memory, as out[5] is");
        }
        if (!(datum.area() instanceof MemoryArea area)) {
            throw new DebugException("'" + datum.name() + "' lies outside every buffer and variable");
        }
        if (datum.layout().size() > LARGEST) {
            throw new DebugException("'" + datum.name() + "' has more than " + LARGEST + " bytes; name a part of it");
        }
        return area;
    }

    private String explain(long time, Set<Long> groups, Function<Playback, Datum> target) {
        for (int round = 1; ; round++) {
            FlowRecorder recorder = new FlowRecorder();
            Playback playback = play(at -> groups.contains(at.groupTurn()), at -> {
                recorder.record(at);
                return at.time() == time;
            });
            Datum datum = target.apply(playback);
            FlowStep root = recorder.read(
                    playback,
                    Location.NONE,
                    areaOf(datum),
                    datum.address(),
                    datum.layout().size(),
                    List.of());
            Slice slice = new Slice(root);
            List<FlowStep> open = slice.reads().stream()
                    .filter(read -> read.mayBeForeign)
                    .distinct()
                    .limit(MOST_SOUGHT)
                    .toList();
            List<Set<Write>> found = lastWrites(open.stream()
                    .map(FlowStep::access)
                    .map(read -> new Sought(read.address(), Math.min(read.size(), LARGEST), read.time()))
                    .toList());
            boolean hasGrown = false;
            for (Set<Write> writes : found) {
                for (Write write : writes) {
                    hasGrown |= groups.add(write.group());
                }
            }
            if (!hasGrown || round == MOST_ROUNDS) {
                return new ExplanationText(debuggee, root, slice, hasGrown).within(lines);
            }
        }
    }

    /** For each range, the writes that gave its bytes their values. */
    private List<Set<Write>> lastWrites(List<Sought> sought) {
        List<Write[]> last =
                sought.stream().map(range -> new Write[(int) range.size()]).toList();
        long end = sought.stream().mapToLong(Sought::time).max().orElse(0);
        if (end > 0) {
            play(_ -> false, at -> {
                for (int i = 0; at.point() instanceof TracePoint.Wrote && i < sought.size(); i++) {
                    Sought range = sought.get(i);
                    long from = Math.max(at.address() - range.address(), 0);
                    long to = Math.min(at.address() + at.size() - range.address(), range.size());
                    if (from < to && at.time() <= range.time() && at.accessed() != null) {
                        Arrays.fill(last.get(i), (int) from, (int) to, new Write(at.time(), at.groupTurn()));
                    }
                }
                return at.time() >= end;
            });
        }
        return last.stream()
                .map(writes -> Set.copyOf(
                        Arrays.stream(writes).filter(Objects::nonNull).toList()))
                .toList();
    }

    private Playback play(Predicate<Playback> groups, Predicate<Playback> until) {
        Playback playback = debuggee.play(_ -> {});
        if (playback.runUntil(groups, until) == Playback.Halt.INTERRUPTED) {
            throw new DebugException(
                    "the launch was interrupted, or passed its time limit, before it could be explained");
        }
        return playback;
    }
}
