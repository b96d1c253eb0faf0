package dev.cruller.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something wrong that a check found, as it was the first time.
 *
 * @param kernel empty if no kernel is concerned
 * @param workItem its global id; empty for a finding about the host
 * @param object the parameter, variable or OpenCL object concerned, or empty
 * @param cause the same text in all findings of a check that one mistake explains; empty if only the place tells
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
        String cause,
        long count) {

    /**
     * Another place that belongs to the story.
     *
     * @param isPartner whether it is as much at fault as the finding's own place, like the other access of a race
     */
    public record Note(Place place, String description, boolean isPartner) {
        public Note(Place place, String description) {
            this(place, description, false);
        }
    }

    /** What a finding shares with its repeats. All the calls of a host may pass through one line of a wrapper. */
    public record Key(Check check, boolean isError, String kernel, List<Place> places, String object) {}

    /** A finding about a call of the host's. */
    public static Finding ofHost(
            Check check, String kernel, Place place, String object, String description, List<Note> notes) {
        return new Finding(check, !check.onlyWarns(), kernel, place, List.of(), object, description, notes, "", 1);
    }

    public Finding asError() {
        return new Finding(check, true, kernel, place, workItem, object, description, notes, cause, count);
    }

    public Finding asWarning() {
        return new Finding(check, false, kernel, place, workItem, object, description, notes, cause, count);
    }

    public Finding times(long newCount) {
        return new Finding(check, isError, kernel, place, workItem, object, description, notes, cause, newCount);
    }

    public Finding withNotes(List<Note> more) {
        List<Note> all = new ArrayList<>(notes);
        all.addAll(more);
        return new Finding(
                check, isError, kernel, place, workItem, object, description, List.copyOf(all), cause, count);
    }

    public Finding withCause(String newCause) {
        return new Finding(check, isError, kernel, place, workItem, object, description, notes, newCause, count);
    }

    public Key key() {
        return new Key(check, isError, kernel, faultyPlaces(), object);
    }

    /** What the findings that are shown as one have in common. */
    Object group() {
        return cause.isEmpty() ? List.of(check, isError, kernel, place, object) : List.of(check, isError, cause);
    }

    /** Its own place, and those of its partners. */
    List<Place> faultyPlaces() {
        return Stream.concat(
                        Stream.of(place), notes.stream().filter(Note::isPartner).map(Note::place))
                .toList();
    }

    public String level() {
        return isError ? "error" : "warning";
    }

    /** Who did what, without the place. */
    public String message() {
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
