package dev.cruller;

import dev.cruller.findings.FindingText;
import dev.cruller.findings.Verdict;
import dev.cruller.runtime.checking.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks a stretch of a program, such as one test, and keeps its findings from stderr. The JUnit extension is built on
 * it, and another test framework can use it in the same way.
 *
 * <p>Each context that is made during the inspection gets its settings, whether this API, LWJGL or JOCL makes it. An object
 * that is made during the inspection and not released by its end is a leak, and an error.
 */
public final class Inspection implements AutoCloseable {
    private final Scope scope;

    private Inspection(@Nullable Scope parent, Settings settings) {
        scope = Calls.get(() -> new Scope(parent, settings.values()));
    }

    /** Starts one. */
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

    /**
     * For a test that has found a wrong element: saves the launch that wrote it, and gives a text with the command that
     * explains it. It looks among the {@linkplain Settings#keepLaunches latest launches} of this thread's inspection.
     *
     * @param values a {@link Buffer}, an {@link Image}, or an array of numbers that was read from the start of a buffer
     * @param index that of the element or pixel
     * @param name for the capture, which goes to the setting's folder, or else to {@code target/cruller-captures}
     * @return empty if none of those launches has to do with the element
     */
    public static Optional<String> saveWriter(Object values, int index, String name) {
        return ElementWriters.save(values, index, name);
    }

    /** What has been found and not taken: errors, and then warnings. */
    public List<Finding> findings() {
        return Finding.listOf(scope.findings().list());
    }

    /** Gives the {@link #findings} and forgets them, so that they fail no test and reach no report. */
    public List<Finding> takeFindings() {
        return Finding.listOf(scope.findings().take());
    }

    /**
     * Judges what has come up since the last call. If that is only warnings, it prints them.
     *
     * @throws AssertionError if there is an error, or if work could not be checked
     */
    public void verify() {
        Verdict verdict = scope.judge();
        List<String> parts = new ArrayList<>(verdict.problems());
        if (!verdict.findings().isEmpty()) {
            parts.addFirst(FindingText.of(verdict.findings()));
        }
        if (!verdict.passes()) {
            // On a line of its own, an IDE makes a link of the place.
            throw new AssertionError("Cruller's checks failed\n" + String.join("\n", parts));
        }
        parts.forEach(System.err::println);
    }

    /** Whether it, or one inside it, has made a context or enqueued a command. If not, it has checked nothing. */
    public boolean wasUsed() {
        return scope.wasUsed();
    }

    /** Waits for its commands, except those that a user event holds back. An interrupt cancels them. */
    public void await() {
        scope.await();
    }

    /** Stops its kernels as {@link Event#cancel} does, and fails its other commands that have not started. */
    public void cancel() {
        scope.cancel();
    }

    /** {@linkplain #await Waits} for its commands, and adds its leaks to the findings. */
    @Override
    public void close() {
        scope.close();
    }
}
