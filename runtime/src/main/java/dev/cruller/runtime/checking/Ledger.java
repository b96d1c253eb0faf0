package dev.cruller.runtime.checking;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a scope, or the process outside all scopes, has left open, and answers for at its end. */
final class Ledger {
    static final Ledger OF_PROCESS = new Ledger();

    final Leaks leaks = new Leaks();
    final DeviceSearch search = new DeviceSearch();
    private final Set<TrackedCommand> unended = Collections.synchronizedSet(new LinkedHashSet<>());

    static Ledger of(@Nullable Scope scope) {
        return scope == null ? OF_PROCESS : scope.ledger();
    }

    void enqueued(TrackedCommand command) {
        unended.add(command);
    }

    void ended(TrackedCommand command) {
        unended.remove(command);
    }

    /** Its commands that have not ended, oldest first. */
    List<TrackedCommand> unended() {
        return List.copyOf(unended);
    }
}
