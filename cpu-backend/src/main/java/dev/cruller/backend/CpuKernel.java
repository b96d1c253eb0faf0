package dev.cruller.backend;

import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Outcome;
import java.util.List;

/** A kernel that can run, from several threads at once. */
public final class CpuKernel {
    CpuKernel() {}

    /** The names that {@link #dump} takes, in the order in which the passes run. */
    public static List<String> passes() {
        throw new UnsupportedOperationException();
    }

    /** The kernel's IR as text, after the named pass. */
    public String dump(String pass) {
        throw new UnsupportedOperationException();
    }

    /** The bytes of the local variables that the source declares. */
    public long localMemorySize() {
        throw new UnsupportedOperationException();
    }

    /** The bytes of private memory that a work-item needs. */
    public long privateMemorySize() {
        throw new UnsupportedOperationException();
    }

    /**
     * Runs every work-item, on this thread and on a shared ForkJoin pool, and returns when all have ended.
     *
     * @throws FaultException if a work-item fails or the launch is cancelled
     */
    public Outcome run(Launch launch) {
        throw new UnsupportedOperationException();
    }
}
