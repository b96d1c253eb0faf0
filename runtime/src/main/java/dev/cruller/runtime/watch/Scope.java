package dev.cruller.runtime.watch;

import dev.cruller.report.FindingLog;
import dev.cruller.report.Report;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.Watching;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stretch of a program, such as a test, that owns the findings of its commands and the objects that it makes. */
public final class Scope {
    private static final ThreadLocal<@Nullable Scope> OF_THREAD = new InheritableThreadLocal<>();
    private static volatile @Nullable Scope ofAllThreads;

    private final @Nullable Scope parent;
    private final Watching watching;
    private final Report report;
    private final FindingLog findings = new FindingLog();
    private final Leaks leaks = new Leaks();
    private final Set<ClEvent> unended = Collections.synchronizedSet(new LinkedHashSet<>());
    private volatile boolean closed;

    public Scope(@Nullable Scope parent, Watching watching) {
        this.parent = parent;
        this.watching = watching;
        this.report = watching.report();
        ProcessEnd.arrange();
    }

    /** The open scope that this thread is in, if any. */
    static @Nullable Scope current() {
        Scope shared = nearestOpen(ofAllThreads);
        return shared != null ? shared : nearestOpen(OF_THREAD.get());
    }

    /** The scope for a call in a context. A pooled thread may still be in that of another test, which does not count. */
    static @Nullable Scope currentWithin(@Nullable Scope ofContext) {
        Scope outer = nearestOpen(ofContext);
        Scope current = current();
        for (Scope scope = current; scope != null; scope = scope.parent) {
            if (outer == null || scope.equals(outer)) {
                return current;
            }
        }
        return outer;
    }

    static @Nullable Scope nearestOpen(@Nullable Scope scope) {
        return scope == null || !scope.closed ? scope : nearestOpen(scope.parent);
    }

    /** Runs an operation in this scope, with the threads that it starts. */
    public <T extends @Nullable Object, X extends Throwable> T call(ScopedValue.CallableOp<T, X> operation) throws X {
        Scope outer = OF_THREAD.get();
        OF_THREAD.set(this);
        try {
            return operation.call();
        } finally {
            OF_THREAD.set(outer);
        }
    }

    public void includeAllThreads() {
        ofAllThreads = this;
    }

    public FindingLog findings() {
        return findings;
    }

    /** Waits for the commands that can end. An interrupt cancels them. */
    public void await() {
        try {
            List.copyOf(unended).forEach(ClEvent::settle);
        } catch (ClException _) {
            // The thread is still marked as interrupted.
        }
        if (Thread.currentThread().isInterrupted()) {
            cancel();
        }
    }

    public void cancel() {
        List.copyOf(unended).forEach(ClEvent::cancel);
    }

    /** Waits for the commands that can end, adds the leaks to the findings, and passes those on to the report. */
    public synchronized void close() {
        if (!closed) {
            await();
            leaks.report(this);
            closed = true;
            findings.list().forEach(report::add);
        }
    }

    Watching watching() {
        return watching;
    }

    Leaks leaks() {
        return leaks;
    }

    /** Its commands that have not ended. */
    Set<ClEvent> unended() {
        return unended;
    }
}
