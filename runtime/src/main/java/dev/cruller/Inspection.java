package dev.cruller;

import dev.cruller.runtime.watch.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a stretch of a program, such as one test, and keeps its findings from stderr. The JUnit extension is built on
 * it, and another test framework can use it in the same way.
 *
 * <p>Each context that is made during the inspection gets its checks, whether this API, LWJGL or JOCL makes it. An object
 * that is made during the inspection and not released by its end is a leak, and an error.
 */
public final class Inspection implements AutoCloseable {
    private final Scope scope;

    private Inspection(@Nullable Scope parent, Settings settings) {
        scope = Calls.get(() -> new Scope(parent, settings.values().watching()));
    }

    /** Starts one. Of the settings it takes the checks, the suppressions and the files to write. */
    public static Inspection start(Settings settings) {
        return new Inspection(null, settings);
    }

    /** Starts one inside this, which gets the findings of its own commands even in contexts that were made in this. */
    public Inspection startNested(Settings settings) {
        return new Inspection(scope, settings);
    }

    /** Runs an operation as a part of the inspection, along with the threads that it starts. */
    public <T extends @Nullable Object, X extends Throwable> T call(ScopedValue.CallableOp<T, X> operation) throws X {
        return scope.call(operation);
    }

    /** Makes all that any thread does a part of the inspection, until it is closed or another one calls this. */
    public void includeAllThreads() {
        scope.includeAllThreads();
    }

    /** What has been found and not taken: errors, and then warnings. */
    public List<Finding> findings() {
        return Finding.listOf(scope.findings().list());
    }

    /** Gives the {@link #findings} and forgets them, so that they fail no test and reach no report. */
    public List<Finding> takeFindings() {
        return Finding.listOf(scope.findings().take());
    }

    /** Waits for its commands, except those that a user event holds back. An interrupt cancels them. */
    public void await() {
        scope.await();
    }

    /** Stops its commands that have not ended, as {@link Event#cancel} does. */
    public void cancel() {
        scope.cancel();
    }

    /** {@linkplain #await Waits} for its commands, and adds its leaks to the findings. */
    @Override
    public void close() {
        scope.close();
    }
}
