package dev.cruller.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Findings, counted by their place and shown by their cause. Safe for several threads. */
public final class FindingLog {
    private static final int MOST_KEPT = 100_000;
    private static final int MOST_LISTED = 1000;
    private static final int MOST_OTHER_PLACES = 2;

    private final Map<Finding.Key, Finding> entries = new LinkedHashMap<>();
    private final Set<Object> groups = new HashSet<>();
    private final Set<Object> kinds = new HashSet<>();

    /** What a finding added to the log. */
    public enum News {
        /** The first with its cause. */
        NEW_CAUSE,
        /** A repeat, or another place with a known cause. */
        KNOWN_CAUSE,
        /** Nothing, as the log is full. */
        DROPPED
    }

    /** Past a cap, it still keeps the first finding of each check, kernel and file, so no flood hides an error. */
    public synchronized News add(Finding finding) {
        Finding.Key key = finding.key();
        Finding first = entries.get(key);
        if (first != null) {
            entries.put(key, first.times(first.count() + finding.count()));
            return News.KNOWN_CAUSE;
        }
        if (!kinds.add(kindOf(finding)) && entries.size() >= MOST_KEPT) {
            return News.DROPPED;
        }
        entries.put(key, finding);
        return groups.add(finding.group()) ? News.NEW_CAUSE : News.KNOWN_CAUSE;
    }

    /** One finding for each place, in the order that they were first found. */
    public synchronized List<Finding> entries() {
        return List.copyOf(entries.values());
    }

    /** One finding for each cause: errors and then warnings, each in the order that they were first found. */
    public List<Finding> list() {
        Map<Object, List<Finding>> byCause = new LinkedHashMap<>();
        for (Finding entry : entries()) {
            byCause.computeIfAbsent(entry.group(), _ -> new ArrayList<>()).add(entry);
        }
        List<Finding> listed = new ArrayList<>();
        Set<Object> listedKinds = new HashSet<>();
        for (List<Finding> group : byCause.values()) {
            if (listedKinds.add(kindOf(group.getFirst())) || listed.size() < MOST_LISTED) {
                listed.add(joined(group));
            }
        }
        listed.sort(Comparator.comparing(finding -> !finding.isError()));
        return List.copyOf(listed);
    }

    /** The list, after which the log is empty. */
    public synchronized List<Finding> take() {
        List<Finding> taken = list();
        entries.clear();
        groups.clear();
        kinds.clear();
        return taken;
    }

    private static Object kindOf(Finding finding) {
        return List.of(
                finding.check(),
                finding.isError(),
                finding.kernel(),
                finding.place().file());
    }

    /** The first finding of a cause, with notes on the other lines that show it. */
    private static Finding joined(List<Finding> group) {
        Finding first = group.getFirst();
        Set<String> lines = new HashSet<>();
        first.faultyPlaces().forEach(place -> lines.add(lineOf(place)));
        List<Place> others = group.stream()
                .map(Finding::place)
                .filter(place -> lines.add(lineOf(place)))
                .toList();
        List<Finding.Note> notes = new ArrayList<>();
        for (Place place : others.subList(0, Math.min(others.size(), MOST_OTHER_PLACES))) {
            int unnamed = notes.size() + 1 == MOST_OTHER_PLACES ? others.size() - MOST_OTHER_PLACES : 0;
            String rest = unnamed == 0 ? "" : ", and on " + FindingText.counted(unnamed, "more line");
            notes.add(new Finding.Note(place, "the same happens here" + rest));
        }
        return first.withNotes(notes)
                .times(group.stream().mapToLong(Finding::count).max().orElseThrow());
    }

    private static String lineOf(Place place) {
        return place.file() + ":" + place.line();
    }
}
