package dev.cruller;

import dev.cruller.findings.FindingText;
import dev.cruller.findings.Place;
import java.util.List;

/** Something wrong that a check found. Those that have one cause are one finding, as it was first seen. */
public final class Finding {
    private final dev.cruller.findings.Finding found;

    /**
     * Another place that belongs to a finding, such as the other access of a race.
     *
     * @param location the place
     * @param sourceLine the text of its line, or empty
     * @param description what happened there
     */
    public record Note(SourceLocation location, String sourceLine, String description) {}

    Finding(dev.cruller.findings.Finding found) {
        this.found = found;
    }

    static List<Finding> listOf(List<dev.cruller.findings.Finding> found) {
        return found.stream().map(Finding::new).toList();
    }

    /** A list as it is printed: the first 50 in full, and a count of the rest. */
    public static String format(List<Finding> findings) {
        return FindingText.of(findings.stream().map(finding -> finding.found).toList());
    }

    /** The check that found it. */
    public Check check() {
        return Check.valueOf(found.check().name());
    }

    /** Whether it is an error, and not a warning. */
    public boolean isError() {
        return found.isError();
    }

    /** The kernel's name; empty if no kernel is concerned. */
    public String kernel() {
        return found.kernel();
    }

    /** The place in a kernel or in the host's code, by its path in the repository. What is not known is empty or zero. */
    public SourceLocation location() {
        return locationOf(found.place());
    }

    /** The text of the line at {@link #location}, or empty. */
    public String sourceLine() {
        return textOf(found.place());
    }

    /** The work-item's global id, in all three dimensions; empty for a finding about the host. */
    public List<Long> workItem() {
        return found.workItem();
    }

    /** The argument, variable or OpenCL object concerned, or empty. */
    public String object() {
        return found.object();
    }

    /** What happened, in words. */
    public String description() {
        return found.description();
    }

    /** The other places that belong to it. */
    public List<Note> notes() {
        return found.notes().stream()
                .map(note -> new Note(locationOf(note.place()), textOf(note.place()), note.description()))
                .toList();
    }

    /** How often it was found. A launch counts once, however many of its work-items do the same. */
    public long count() {
        return found.count();
    }

    /** All of it, laid out like a compiler's message. */
    @Override
    public String toString() {
        return found.toString();
    }

    private static SourceLocation locationOf(Place place) {
        return new SourceLocation(place.file(), place.line(), place.column());
    }

    private static String textOf(Place place) {
        return place.line() == 0 ? "" : place.text();
    }
}
