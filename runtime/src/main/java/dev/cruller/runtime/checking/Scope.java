package dev.cruller.runtime.checking;

import dev.cruller.findings.FindingLog;
import dev.cruller.findings.Verdict;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.capture.LaunchHistory;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.settings.CheckSettings;
import dev.cruller.runtime.settings.SettingValues;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stretch of a program, such as a test, that owns the findings of its commands and the objects that it makes. */
public final class Scope {
    private static final ThreadLocal<@Nullable Scope> OF_THREAD = new InheritableThreadLocal<>();
    private static final Set<Scope> OPEN = ConcurrentHashMap.newKeySet();
    private static volatile @Nullable Scope ofAllThreads;

    private final @Nullable Scope parent;
    private final SettingValues settings;
    private final FindingLog findings = new FindingLog();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<Object> judged = new HashSet<>();
    private final Ledger ledger = new Ledger();
    private final LaunchHistory history;
    private @Nullable ClPlatform platform;
    private volatile boolean closed;

    public Scope(@Nullable Scope parent, SettingValues settings) {
        this.parent = parent;
        this.settings = settings;
        history = new LaunchHistory(settings);
        settings.checks().openReports();
        ProcessEnd.arrange();
        OPEN.add(this);
    }

    /** The open scope that this thread is in, if any. */
    public static @Nullable Scope current() {
        Scope shared = nearestOpen(ofAllThreads);
        return shared != null ? shared : nearestOpen(OF_THREAD.get());
    }

    /** Some settings, with those about the device that they leave out taken from the open scope. */
    public static SettingValues completed(SettingValues own) {
        return current() instanceof Scope scope
                ? own.taking(scope.settings, setting -> setting.shapesTheDevice() && !own.isGiven(setting))
                : own;
    }

    static CheckSettings checksOf(@Nullable Scope scope, ClPlatform platform) {
        return (scope == null ? platform.settings() : scope.settings).checks();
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

    public SettingValues settings() {
        return settings;
    }

    /** The platform that code in this scope gets when it names none. */
    public ClPlatform platform() {
        synchronized (ledger) {
            if (platform == null) {
                platform = ScopePlatforms.of(settings);
            }
            return platform;
        }
    }

    /** Whether it, or a scope inside it, has made a context or enqueued a command. */
    public boolean wasUsed() {
        return ledger.search.hasWorked();
    }

    /** Fails it for a reason that is no finding, such as work that went to another device. */
    public void addProblem(String problem) {
        synchronized (judged) {
            problems.add(problem);
        }
        Sink.ofProcess().noteCutShort();
    }

    /** The verdict on what has come up since the last one. */
    public Verdict judge() {
        synchronized (judged) {
            return new Verdict(
                    findings.list().stream()
                            .filter(finding -> judged.add(finding.key()))
                            .toList(),
                    problems.stream().filter(judged::add).toList());
        }
    }

    /** Waits for the commands that can end. An interrupt cancels them. */
    public void await() {
        try {
            ledger.unended().forEach(command -> command.event.settle());
        } catch (ClException _) {
            // The thread is still marked as interrupted.
        }
        if (Thread.currentThread().isInterrupted()) {
            cancel();
        }
    }

    public void cancel() {
        ledger.unended().forEach(command -> command.event.cancel());
    }

    /** Waits for the commands that can end, adds what was left open to the findings, and passes those to the sink. */
    public synchronized void close() {
        if (!closed) {
            await();
            ledger.search.report(this);
            ledger.leaks.report(this);
            closed = true;
            history.clear();
            handOver(Sink.Audience.PROGRAM);
        }
    }

    /** For a process that ends in the middle of a test. Errors that nobody has judged are shown to the user. */
    static void abandonAll() {
        OPEN.forEach(scope -> scope.handOver(scope.judge().passes() ? Sink.Audience.PROGRAM : Sink.Audience.USER));
    }

    private void handOver(Sink.Audience audience) {
        if (OPEN.remove(this)) {
            findings.entries().forEach(finding -> Sink.ofProcess().add(finding, checks().outputs(), audience));
        }
    }

    /** Tells a scope, those around it and the process that work is being done. */
    static void noteWork(@Nullable Scope innermost) {
        for (Scope scope = innermost; scope != null; scope = scope.parent) {
            scope.ledger.search.worked();
        }
        Ledger.OF_PROCESS.search.worked();
    }

    CheckSettings checks() {
        return settings.checks();
    }

    LaunchHistory history() {
        return history;
    }

    /** Its own, the newest first, and then those of the scopes around it. */
    public List<LaunchHistory.Entry> latestLaunches() {
        return Stream.concat(
                        history.newestFirst().stream(), parent == null ? Stream.of() : parent.latestLaunches().stream())
                .toList();
    }

    Ledger ledger() {
        return ledger;
    }
}
