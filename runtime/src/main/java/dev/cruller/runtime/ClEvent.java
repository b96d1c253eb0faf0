package dev.cruller.runtime;

import dev.cruller.backend.launch.Outcome;
import org.jspecify.annotations.Nullable;

public final class ClEvent extends ContextObject {
    /** CL_QUEUED to CL_COMPLETE, or negative. */
    public int status() {
        throw new UnsupportedOperationException();
    }

    /** Why it failed; null unless it has. */
    public @Nullable ClException failure() {
        throw new UnsupportedOperationException();
    }

    /** Which code ran a kernel; null for other commands and until it has ended. */
    public @Nullable Outcome outcome() {
        throw new UnsupportedOperationException();
    }

    /** Stops a kernel that is running or yet to run, which fails its event. */
    public void cancel() {
        throw new UnsupportedOperationException();
    }

}
