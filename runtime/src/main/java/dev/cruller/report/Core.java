package dev.cruller.report;

import java.util.ArrayList;
import java.util.List;

/**
 * What survives of a text when a host reads it or holds it in a string: its lines without the space around each, and
 * without the blank ones at both ends.
 *
 * @param start how many blank lines came first
 */
record Core(int start, List<String> lines) {
    static Core of(List<String> text) {
        List<String> lines = text.stream().map(String::strip).toList();
        int start = 0;
        int end = lines.size();
        while (start < end && lines.get(start).isEmpty()) {
            start++;
        }
        while (start < end && lines.get(end - 1).isEmpty()) {
            end--;
        }
        return new Core(start, lines.subList(start, end));
    }

    /** The lines of a file, from zero, at which this stands. Its first and last may share theirs with the quotes. */
    List<Integer> asStringIn(Core file) {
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
