package dev.cruller.findings.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What survives of a text when a host reads it or holds it in a string: its lines without the space around each, and
 * without the blank ones at both ends.
 *
 * @param start how many blank lines came first
 */
record TrimmedText(int start, List<String> lines) {
    private static final Pattern INCLUDE = Pattern.compile("#\\s*(include|pragma\\s+once)");

    static TrimmedText of(List<String> text) {
        List<String> lines = text.stream().map(String::strip).toList();
        int start = 0;
        int end = lines.size();
        while (start < end && lines.get(start).isEmpty()) {
            start++;
        }
        while (start < end && lines.get(end - 1).isEmpty()) {
            end--;
        }
        return new TrimmedText(start, lines.subList(start, end));
    }

    /** The runs of lines between those that a host may replace when it pastes headers in. */
    List<TrimmedText> betweenIncludes() {
        List<TrimmedText> runs = new ArrayList<>();
        int from = 0;
        for (int at = 0; at <= lines.size(); at++) {
            if (at == lines.size()
                    || (lines.get(at).startsWith("#")
                            && INCLUDE.matcher(lines.get(at)).lookingAt())) {
                TrimmedText run = of(lines.subList(from, at));
                if (!run.lines.isEmpty()) {
                    runs.add(new TrimmedText(start + from + run.start, run.lines));
                }
                from = at + 1;
            }
        }
        return runs;
    }

    /** The lines of a file, from zero, at which this stands. Its first and last may share theirs with the quotes. */
    List<Integer> asStringIn(TrimmedText file) {
        List<Integer> starts = new ArrayList<>();
        int last = lines.size() - 1;
        for (int at = 0; at + last < file.lines.size(); at++) {
            if (file.lines.get(at).endsWith(lines.getFirst())
                    && file.lines.get(at + last).startsWith(lines.getLast())
                    && file.lines.subList(at + 1, at + last).equals(lines.subList(1, last))) {
                starts.add(file.start + at);
            }
        }
        return starts;
    }
}
