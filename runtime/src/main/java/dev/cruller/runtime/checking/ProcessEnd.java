package dev.cruller.runtime.checking;

import dev.cruller.backend.cache.PendingWrites;
import dev.cruller.findings.FindingText;
import dev.cruller.findings.Verdict;
import dev.cruller.findings.report.Sink;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** What is left to do when the process ends: to report what it left open, write the reports and apply the verdict. */
public final class ProcessEnd {
    private static final Duration PATIENCE_WITH_HOOKS = Duration.ofSeconds(3);
    private static final AtomicBoolean ARRANGED = new AtomicBoolean();

    private ProcessEnd() {}

    /** Makes a Java program's end run this. */
    public static void arrange() {
        if (!ARRANGED.getAndSet(true)) {
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(ProcessEnd::endJvm, "cruller-reports"));
            } catch (IllegalStateException _) {
                // The first context is made by another shutdown hook. Its findings are still printed.
            }
        }
    }

    /** Cruller offers no platform to a host, which may well go on without one and pass. */
    public static void refusedToStart(String reason) {
        String problem = "Cruller refused to start in a process, so its work was not checked: " + reason;
        if (Scope.current() instanceof Scope scope) {
            scope.addProblem(problem);
        } else {
            Sink.ofProcess().addProblem(problem);
            arrange();
        }
    }

    /**
     * A JVM inside a C program runs no shutdown hook, so the ICD library calls this itself.
     *
     * @return the status to end with in place of 0
     */
    public static int run() {
        ClEvent.setHostIsLeaving(true);
        try {
            return conclude();
        } finally {
            ClEvent.setHostIsLeaving(false);
        }
    }

    private static int conclude() {
        Sink sink = Sink.ofProcess();
        Ledger ledger = Ledger.OF_PROCESS;
        UnfinishedCommands.finish(ledger.unended());
        // Those that are left have been reported, or suppressed.
        ledger.unended().forEach(TrackedCommand::end);
        Scope.abandonAll();
        ledger.search.report(null);
        ledger.leaks.report(null);
        Verdict verdict = sink.end();
        PendingWrites.finish();
        // A program that turns checks on in its own code also reads their findings.
        if (verdict.passes() || sink.isGathered() || !SettingValues.environmentAsksForChecks()) {
            return 0;
        }
        int status = SettingValues.ofEnvironment(Setting.EXIT_STATUS);
        if (status != 0) {
            String cause = verdict.findings().isEmpty() ? "see above" : FindingText.tally(verdict.findings());
            System.err.println("cruller: the run fails (" + cause + "); " + Setting.EXIT_STATUS.variable()
                    + "=off keeps the program's own exit status");
        }
        return status;
    }

    private static void endJvm() {
        int status = conclude();
        if (status != 0) {
            awaitOtherHooks();
            System.out.flush();
            Runtime.getRuntime().halt(status);
        }
    }

    /** Only halting can change the status now, and it would cut off the program's own hooks. Java does not list those. */
    private static void awaitOtherHooks() {
        long deadline = System.nanoTime() + PATIENCE_WITH_HOOKS.toNanos();
        try {
            // The hooks are started one after another.
            Thread.sleep(50);
            for (var thread : Thread.getAllStackTraces().entrySet()) {
                if (!thread.getKey().isDaemon()
                        && !thread.getKey().equals(Thread.currentThread())
                        && !runsTheHooks(List.of(thread.getValue()))) {
                    thread.getKey().join(Duration.ofNanos(deadline - System.nanoTime()));
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean runsTheHooks(List<StackTraceElement> stack) {
        return stack.stream().anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
    }
}
