package dev.cruller.backend.launch;

/** Stops a launch from another thread. The launch then fails with a {@link Fault.Kind#CANCELLED} fault. */
public final class Cancellation {
    private volatile boolean requested;

    public void request() {
        requested = true;
    }

    public boolean isRequested() {
        return requested;
    }
}
