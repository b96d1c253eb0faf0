package dev.cruller.ir.build;

import dev.cruller.ir.Unit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run of a front end, on a thread of its own: the caller may be a C thread with a small stack. */
public abstract class Build implements Runnable {
    /** Enough for every stage to recurse through the deepest tree allowed. Only what is used takes memory. */
    private static final long STACK_BYTES = 512L << 20;

    private final Diagnostics diagnostics;
    private @Nullable Unit unit;

    protected Build(Diagnostics.Warnings warnings) {
        diagnostics = new Diagnostics(warnings);
    }

    /** Runs the stages, and gives null after an error. */
    protected abstract @Nullable Unit stages(Diagnostics diagnostics);

    /** The headers that the stages read. */
    protected Map<String, byte[]> headers() {
        return Map.of();
    }

    public final BuildResult result() {
        try {
            Thread thread = new Thread(null, this, "cruller-compiler", AddressLimit.stack(STACK_BYTES));
            thread.setDaemon(true);
            thread.start();
            awaitEnd(thread);
        } catch (OutOfMemoryError e) {
            diagnostics.finalError("cannot start the compiler's thread: " + e.getMessage());
        }
        return new BuildResult(
                diagnostics.hasErrors() ? null : unit,
                diagnostics.messages(),
                diagnostics.log(),
                headers(),
                diagnostics.isRepeatable());
    }

    @Override
    public final void run() {
        try {
            unit = stages(diagnostics);
        } catch (BuildAbortedException e) {
            unit = null;
        } catch (RuntimeException | Error e) {
            diagnostics.finalError(Crashes.explain(e));
        }
    }

    /** The limits bound a build's time, so an interrupt is left for the caller's next wait. */
    private static void awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
