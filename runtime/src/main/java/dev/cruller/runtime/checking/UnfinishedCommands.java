package dev.cruller.runtime.checking;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.ClException;
import java.time.Duration;
import java.util.List;

/** Runs the commands that a process leaves behind, so that their faults do not go with it. */
final class UnfinishedCommands {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private UnfinishedCommands() {}

    static void finish(List<TrackedCommand> commands) {
        boolean isStuck = false;
        for (TrackedCommand command : commands) {
            if (command.isBufferEdge() || !command.reporter.checks(Check.UNFINISHED, command.scope)) {
                continue;
            }
            if (command.event.waitsForUser()) {
                report(command, ", and waits for a user event that the host never set, so it was not checked", true);
            } else if (isStuck || !awaitEnd(command)) {
                isStuck = true;
                report(command, ", nor " + PATIENCE.toSeconds() + " s later, so it was not fully checked", true);
            } else {
                report(command, "; wait for it, since a GPU's driver may drop it or crash", false);
            }
        }
    }

    /** On another thread, since the one that waits for a kernel also runs it. */
    private static boolean awaitEnd(TrackedCommand command) {
        Thread waiter = Thread.ofPlatform().name("cruller-exit").daemon().start(() -> {
            try {
                command.event.settle();
            } catch (ClException _) {
                // The process is ending.
            }
        });
        try {
            return waiter.join(PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void report(TrackedCommand command, String rest, boolean isError) {
        Finding finding = Finding.ofHost(
                Check.UNFINISHED,
                command.kernel(),
                command.reporter.place(command.site),
                command.name(),
                command.name() + " had not ended when the process did" + rest,
                List.of());
        command.reporter.report(isError ? finding : finding.asWarning(), command.scope);
    }
}
