package dev.cruller.report;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Something wrong that a check found, as it was the first time.
 *
 * @param kernel empty if no kernel is concerned
 * @param workItem its global id; empty for a finding about the host
 * @param object the parameter, variable or OpenCL object concerned, or empty
 * @param count how often it was reported
 */
public record Finding(
        Check check,
        boolean isError,
        String kernel,
        Place place,
        List<Long> workItem,
        String object,
        String description,
        List<Note> notes,
        long count) {

    /** Another place that belongs to the story, such as the other access of a race. */
    public record Note(Place place, String description) {}

    /** What findings must share to count as one. */
    record Key(Check check, boolean isError, String kernel, Place place, String object) {}

    /** A finding about a call of the host's. */
    public static Finding ofHost(
            Check check, String kernel, Place place, String object, String description, List<Note> notes) {
        return new Finding(check, !check.onlyWarns(), kernel, place, List.of(), object, description, notes, 1);
    }

    public Finding asError() {
        return new Finding(check, true, kernel, place, workItem, object, description, notes, count);
    }

    public Finding times(long newCount) {
        return new Finding(check, isError, kernel, place, workItem, object, description, notes, newCount);
    }

    /** All the calls of a host may pass through one line of a wrapper, so there the object tells them apart. */
    Key key() {
        return new Key(check, isError, kernel, place, check.watchesHost() ? object : "");
    }

    String level() {
        return isError ? "error" : "warning";
    }

    /** Who did what, without the place. */
    String message() {
        if (workItem.isEmpty()) {
            return description;
        }
        String id = workItem.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
        return "kernel " + kernel + ", work-item " + id + ": " + description;
    }

    /** The whole finding, laid out like a compiler's message. */
    @Override
    public String toString() {
        return FindingText.of(this);
    }
}
