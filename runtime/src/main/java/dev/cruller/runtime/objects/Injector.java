package dev.cruller.runtime.objects;

import dev.cruller.runtime.settings.Injection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Counts a platform's allocations, builds and launches, and picks those that must fail. */
public final class Injector {
    private final List<Injection> injections;
    private final AtomicLongArray counts = new AtomicLongArray(Injection.Step.values().length);

    Injector(List<Injection> injections) {
        this.injections = injections;
    }

    /** Counts a step, and says why it must fail; null if it may go on. */
    public @Nullable String take(Injection.Step step) {
        if (injections.isEmpty()) {
            return null;
        }
        long count = counts.incrementAndGet(step.ordinal());
        for (Injection injection : injections) {
            if (injection.step() == step
                    && (injection.lasting() ? count >= injection.first() : count == injection.first())) {
                return step.word() + " " + count + " fails because the setting 'inject' says so";
            }
        }
        return null;
    }

    /** Counts a step, and refuses the current call with a code if it must fail. */
    public void refuseIfDue(Injection.Step step, int code) {
        String reason = take(step);
        if (reason != null) {
            throw new InjectedFailure(code, reason);
        }
    }
}
