package dev.cruller.runtime.debug.playback;

import dev.cruller.backend.launch.Cancellation;
import dev.cruller.runtime.debug.value.DebugException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that runs a kernel only while the debugger waits for it, so that they never touch anything at once. */
final class KernelThread {
    private final Semaphore mayRun = new Semaphore(0);
    private final Semaphore hasHalted = new Semaphore(0);
    private final Cancellation cancellation;
    private final Thread thread;
    private volatile boolean isClosed;
    private @Nullable Throwable crash;

    KernelThread(Runnable kernel, Cancellation cancellation) {
        this.cancellation = cancellation;
        thread = Thread.ofPlatform().name("cruller-debuggee").daemon().start(() -> {
            try {
                awaitTurn();
                kernel.run();
            } catch (RuntimeException | Error e) {
                crash = e;
            } finally {
                hasHalted.release();
            }
        });
    }

    /** Lets the kernel run until it pauses or ends. If that takes longer than a limit, it first runs an action. */
    void resume(@Nullable Duration limit, Runnable whenOverdue) {
        mayRun.release();
        try {
            if (limit == null || !hasHalted.tryAcquire(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                if (limit != null) {
                    whenOverdue.run();
                }
                hasHalted.acquire();
            }
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
        }
        if (isClosed) {
            throw stopped();
        }
        switch (crash) {
            case null -> {}
            case OutOfMemoryError _ ->
                throw new DebugException("the debugger needs more memory; give the JVM a larger heap with -Xmx");
            case RuntimeException e -> throw e;
            default -> throw (Error) crash;
        }
    }

    /** For the kernel: hands over to the debugger. */
    void pause() {
        hasHalted.release();
        awaitTurn();
    }

    private void awaitTurn() {
        if (!isClosed) {
            mayRun.acquireUninterruptibly();
        }
        if (isClosed) {
            throw stopped();
        }
    }

    private static DebugException stopped() {
        return new DebugException("the launch was stopped");
    }

    void close() {
        isClosed = true;
        cancellation.request();
        mayRun.release();
        boolean wasInterrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
