package dev.cruller.runtime.watch;

import dev.cruller.report.Report;
import java.util.concurrent.atomic.AtomicBoolean;

/** What is left to do when the process ends: to report its leaks, and to write the files that were asked for. */
public final class ProcessEnd {
    /** The objects that were made outside every scope. */
    static final Leaks LEAKS = new Leaks();

    private static final AtomicBoolean ARRANGED = new AtomicBoolean();

    private ProcessEnd() {}

    static void arrange() {
        if (!ARRANGED.getAndSet(true)) {
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(ProcessEnd::run, "cruller-reports"));
            } catch (IllegalStateException _) {
                // The first context is made by another shutdown hook. Its findings are still printed.
            }
        }
    }

    /** A JVM inside a C program runs no shutdown hook, so the ICD library calls this itself. */
    public static void run() {
        LEAKS.report(null);
        Report.writeAll(System.err::println);
    }
}
