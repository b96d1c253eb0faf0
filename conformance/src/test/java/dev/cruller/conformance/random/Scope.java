package dev.cruller.conformance.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What a statement may use where it stands. All text is patterns for {@link Expressions#fill}. */
final class Scope {
    final List<Place> places = new ArrayList<>();

    /** Ids and loop counters: integers from 0 to 255 that the compiler can reason about. */
    final List<Place> counters = new ArrayList<>();

    /** Statements that write only private memory. */
    final List<String> actions = new ArrayList<>();

    /** Statements that write memory which other work-items may read. */
    final List<String> sharedActions = new ArrayList<>();

    /** Statements that leave this place. */
    final List<String> jumps = new ArrayList<>();

    /** Whether work-items read each other's memory here, so that none may write it. */
    boolean reading;

    /** A changed copy. */
    Scope with(Consumer<Scope> change) {
        Scope copy = new Scope();
        copy.places.addAll(places);
        copy.counters.addAll(counters);
        copy.actions.addAll(actions);
        copy.sharedActions.addAll(sharedActions);
        copy.jumps.addAll(jumps);
        copy.reading = reading;
        change.accept(copy);
        return copy;
    }

    /** The part that gives every work-item of a group the same values. */
    Scope uniform() {
        return with(scope -> {
            scope.places.removeIf(place -> !place.isUniform());
            scope.counters.removeIf(place -> !place.isUniform());
        });
    }

    void addCounter(Place counter) {
        counters.add(counter);
        places.add(counter);
    }

    List<Place> writable() {
        return places.stream()
                .filter(place -> place.use() == Place.Use.PRIVATE
                        || place.use() == Place.Use.PUNNED
                        || (place.use() == Place.Use.SHARED && !reading))
                .toList();
    }
}
