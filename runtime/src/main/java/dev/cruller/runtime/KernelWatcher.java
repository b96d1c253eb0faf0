package dev.cruller.runtime;

import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.Violation;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says what the kernels of a context check and count, and takes the results. It is called from any thread. */
public interface KernelWatcher {
    /** The same for the context's whole life. */
    Set<Check> checks();

    boolean counts();

    /** Takes the first violation of each check at each pair of places in a launch, before the launch ends. */
    void found(ClKernel kernel, Violation violation);

    /** Takes the counts of one launch. */
    void counted(ClKernel kernel, Counts counts);

    /** What takes the bytes that a launch accesses, or null. Noting them slows every load of global memory. */
    default @Nullable Consumer<List<Touched>> footprintTaker(ClEvent launch) {
        return null;
    }
}
