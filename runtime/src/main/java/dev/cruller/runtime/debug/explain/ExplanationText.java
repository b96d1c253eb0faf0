package dev.cruller.runtime.debug.explain;

import dev.cruller.backend.launch.Extent;
import dev.cruller.findings.FindingText;
import dev.cruller.findings.Place;
import dev.cruller.ir.Space;
import dev.cruller.runtime.debug.playback.Debuggee;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lays a slice out by source line, with a row for each time that a line ran. */
final class ExplanationText {
    /** Enough to show how a loop goes on. */
    private static final int FIRST_ROWS = 3;

    private static final int MOST_READS_IN_A_ROW = 10;
    private static final int LONGEST_CODE = 160;

    /** The assignments of one line, and how many of them are shown. */
    private static final class Section {
        final Place place;
        final List<Slice.Assignment> assignments = new ArrayList<>();
        int rows;

        Section(Place place) {
            this.place = place;
        }

        boolean decidesAddress() {
            return assignments.getFirst().decidesAddress();
        }

        /** Ids, constants, copies and loop counters say no more than their values, which other rows show. */
        boolean hasFormula() {
            return assignments.stream().anyMatch(assignment -> {
                List<FlowStep> values = assignment.values();
                FlowStep.Access write = assignment.write().access();
                return values.size() > 1
                        || values.stream()
                                .map(FlowStep::access)
                                .anyMatch(read -> read.address() != write.address()
                                        && (read.area().space() != Space.PRIVATE
                                                || !Arrays.equals(read.cells(), write.cells())));
            });
        }
    }

    private final Debuggee debuggee;
    private final FlowStep root;
    private final Slice slice;
    private final boolean goesOn;
    private final Collection<Section> sections;
    private int room;

    /** @param goesOn whether the slice leads into groups that were not followed */
    ExplanationText(Debuggee debuggee, FlowStep root, Slice slice, boolean goesOn) {
        this.debuggee = debuggee;
        this.root = root;
        this.slice = slice;
        this.goesOn = goesOn;
        Map<String, Section> byLine = new LinkedHashMap<>();
        for (Slice.Assignment assignment : slice.assignments()) {
            var location = assignment.write().access().location();
            byLine.computeIfAbsent(
                            location.file() + ":" + location.line(),
                            _ -> new Section(debuggee.position(location).place()))
                    .assignments
                    .add(assignment);
        }
        sections = byLine.values();
    }

    static String unwritten(String name, String value, Debuggee debuggee) {
        return name + " = " + value + " is as it was before the launch: no work-item of "
                + debuggee.signature().name() + " wrote it.";
    }

    String within(int lines) {
        if (slice.assignments().isEmpty()) {
            return root.access()
                    + (root.sources.isEmpty()
                            ? " has not been written in this launch."
                            : " is an argument of the kernel.");
        }
        List<String> notes = new ArrayList<>();
        if (slice.isCut()) {
            notes.add("It goes back further than the last " + FlowRecorder.MOST_STEPS
                    + " reads and writes, which are all that is kept.");
        }
        if (goesOn) {
            notes.add("It goes back to further work-groups, which were not followed.");
        }
        room = lines - 2 - notes.size();
        allot(section -> !section.decidesAddress(), FIRST_ROWS);
        allot(Section::hasFormula, 1);
        for (Section section : sections) {
            if (!section.decidesAddress() && section.assignments.size() - section.rows <= room) {
                allot(section::equals, Integer.MAX_VALUE);
            }
        }
        allot(section -> !section.decidesAddress(), Integer.MAX_VALUE);
        allot(_ -> true, Integer.MAX_VALUE);
        FlowStep.Access last = root.sources.stream()
                .map(FlowStep::access)
                .max(Comparator.comparingLong(FlowStep.Access::time))
                .orElseThrow();
        List<String> text = new ArrayList<>();
        text.add(root.access() + " was written by work-item " + last.item() + " of "
                + debuggee.signature().name() + " at "
                + line(debuggee.position(last.location()).place()));
        sections.stream().filter(section -> section.rows > 0).forEach(section -> add(text, section, last.item()));
        int left = slice.assignments().size()
                - sections.stream().mapToInt(section -> section.rows).sum();
        if (left > 0) {
            text.add("Left out: " + FindingText.counted(left, "more assignment") + ".");
        }
        text.addAll(notes);
        return String.join("\n", text);
    }

    /** Gives some sections a row each, in turns, as long as there is room. A first row brings a heading. */
    private void allot(Predicate<Section> which, int most) {
        List<Section> wanting = new ArrayList<>(sections.stream().filter(which).toList());
        while (!wanting.isEmpty()) {
            for (Iterator<Section> each = wanting.iterator(); each.hasNext(); ) {
                Section section = each.next();
                int cost = section.rows == 0 ? 2 : 1;
                if (section.rows >= Math.min(most, section.assignments.size()) || cost > room) {
                    each.remove();
                } else {
                    room -= cost;
                    section.rows++;
                }
            }
        }
    }

    private static String line(Place place) {
        return place.line() == 0 ? "an unknown line" : place.file() + ":" + place.line();
    }

    private static void add(List<String> text, Section section, Extent item) {
        String code = section.place.code();
        int all = section.assignments.size();
        text.add(line(section.place) + ": "
                + (code.length() > LONGEST_CODE ? code.substring(0, LONGEST_CODE) + "..." : code)
                + (section.rows < all ? "  (" + section.rows + " of " + all + " times)" : ""));
        List<Slice.Assignment> shown = section.assignments.subList(0, section.rows);
        // An index that is the same in all rows stands only in the first.
        Set<String> steady = texts(shown.getFirst().indices());
        shown.forEach(assignment -> steady.retainAll(texts(assignment.indices())));
        for (int i = 0; i < shown.size(); i++) {
            FlowStep.Access write = shown.get(i).write().access();
            Set<String> values = texts(shown.get(i).values());
            Set<String> indices = texts(shown.get(i).indices());
            indices.removeAll(values);
            indices.removeAll(i == 0 ? Set.of() : steady);
            text.add("    " + write + listed(" from ", values) + listed(" with ", indices)
                    + (write.item().equals(item) ? "" : " in work-item " + write.item()));
        }
    }

    private static Set<String> texts(List<FlowStep> reads) {
        return reads.stream()
                .map(read -> read.access().toString())
                .distinct()
                .limit(MOST_READS_IN_A_ROW + 1L)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static String listed(String lead, Set<String> texts) {
        return texts.isEmpty()
                ? ""
                : texts.stream()
                        .limit(MOST_READS_IN_A_ROW)
                        .collect(Collectors.joining(", ", lead, texts.size() > MOST_READS_IN_A_ROW ? ", ..." : ""));
    }
}
