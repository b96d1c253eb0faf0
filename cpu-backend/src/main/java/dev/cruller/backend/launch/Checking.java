package dev.cruller.backend.launch;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a launch checks and counts.
 *
 * @param found takes the first violation of each check at each pair of places in a launch, from any thread
 * @param rights one for each argument
 * @param setBytes which bytes of global memory have a value; the launch updates it
 * @param counted if not null, takes the counts of the kernel and its callees when the launch ends, even by a fault
 * @param touched if not null, takes what the launch accessed when it ends
 */
public record Checking(
        Set<Check> checks,
        Consumer<Violation> found,
        List<Rights> rights,
        SetBytes setBytes,
        @Nullable Consumer<Counts> counted,
        @Nullable Consumer<List<Touched>> touched) {

    /** What the host lets a kernel do with a memory argument. */
    public enum Rights {
        READ_WRITE,
        READ_ONLY,
        WRITE_ONLY
    }
}
