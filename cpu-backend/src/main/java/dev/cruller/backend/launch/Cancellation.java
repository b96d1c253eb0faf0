package dev.cruller.backend.launch;

import org.jspecify.annotations.Nullable;

/** Stops one launch from another thread. The launch then fails with a {@link Fault.Kind#CANCELLED} fault. */
public final class Cancellation {
    private boolean requested;
    private @Nullable Runnable action;

    public synchronized void request() {
        requested = true;
        if (action != null) {
            action.run();
        }
    }

    public synchronized boolean isRequested() {
        return requested;
    }

    /** For the back end: says how to stop the launch, and does so at once if that was already asked for. */
    public synchronized void onRequest(Runnable stop) {
        action = stop;
        if (requested) {
            stop.run();
        }
    }
}
