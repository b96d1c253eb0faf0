package dev.cruller.findings;

import java.util.List;
import java.util.StringJoiner;

/** Findings as people read them. */
public final class FindingText {
    /** The most findings that a list or a process's stderr shows. */
    public static final int MOST_SHOWN = 50;

    private static final int EXCERPT_WIDTH = 160;

    private FindingText() {}

    /** The first findings in full, and a count of the rest. */
    public static String of(List<Finding> findings) {
        StringJoiner text = new StringJoiner("\n");
        findings.stream().limit(MOST_SHOWN).forEach(finding -> text.add(of(finding)));
        if (findings.size() > MOST_SHOWN) {
            text.add("cruller: and " + (findings.size() - MOST_SHOWN) + " more");
        }
        return text.toString();
    }

    /** Such as "2 errors and 1 warning". */
    public static String tally(List<Finding> findings) {
        long errors = findings.stream().filter(Finding::isError).count();
        return counted(errors, "error") + " and " + counted(findings.size() - errors, "warning");
    }

    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    static String of(Finding finding) {
        StringBuilder text = new StringBuilder();
        String tag = " [" + finding.check() + (finding.count() > 1 ? ", " + finding.count() + " times]" : "]");
        append(text, finding.place(), finding.level(), finding.message() + tag);
        for (Finding.Note note : finding.notes()) {
            append(text.append('\n'), note.place(), "note", note.description());
        }
        return text.toString();
    }

    private static void append(StringBuilder text, Place place, String level, String message) {
        text.append(printable((place.file().isEmpty() ? "cruller" : place) + ": " + level + ": " + message));
        String line = place.text().stripTrailing();
        int indent = line.length() - line.stripLeading().length();
        int caret = Math.clamp(place.caret(), indent, line.length());
        int from = line.length() - indent <= EXCERPT_WIDTH ? indent : Math.max(indent, caret - EXCERPT_WIDTH / 2);
        int to = Math.min(line.length(), from + EXCERPT_WIDTH);
        if (from == to) {
            return;
        }
        String lead = from > indent ? "    ..." : "    ";
        text.append('\n').append(lead).append(printable(line.substring(from, to)));
        text.append(to < line.length() ? "..." : "");
        if (place.column() > 0) {
            text.append('\n').repeat(' ', lead.length() + line.codePointCount(from, caret));
            text.append('^');
        }
    }

    /** Keeps a source from steering the terminal, and a tab from moving the text away from its caret. */
    private static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
