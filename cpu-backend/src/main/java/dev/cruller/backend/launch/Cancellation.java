package dev.cruller.backend.launch;

import org.jspecify.annotations.Nullable;

/** Stops one launch from another thread. The launch then fails with a {@link Fault.Kind#CANCELLED} fault. */
public final class Cancellation {
    private @Nullable String reason;
    private @Nullable Runnable atStart;
    private @Nullable Runnable action;

    public void request() {
        request("on request");
    }

    /** The reason ends the fault's description, "was stopped ...". The first one counts. */
    public synchronized void request(String why) {
        reason = reason == null ? why : reason;
        if (action != null) {
            action.run();
        }
    }

    public synchronized boolean isRequested() {
        return reason != null;
    }

    public synchronized String reason() {
        return reason == null ? "" : reason;
    }

    /** Runs an action once the kernel has code, just before its first work-item. */
    public synchronized void whenStarted(Runnable started) {
        atStart = started;
    }

    /** For the back end: a thread is about to run work-items. */
    public synchronized void started() {
        if (atStart != null) {
            atStart.run();
            atStart = null;
        }
    }

    /** The launch has ended, and an event that the host keeps must not keep its code and frames alive. */
    public synchronized void ended() {
        action = null;
        atStart = null;
    }

    /** For the back end: says how to stop the launch, and does so at once if that was already asked for. */
    public synchronized void onRequest(Runnable stop) {
        action = stop;
        if (reason != null) {
            stop.run();
        }
    }
}
