package dev.cruller.backend.launch;

import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.ir.Location;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a launch checks and counts.
 *
 * @param found takes the first violation of each check at each pair of places in a launch, from any thread
 * @param rights one for each argument
 * @param rightsByAddress for an allocation that the kernel has found by its address
 * @param setBytes which bytes of global memory have a value; the launch updates it
 * @param counted if not null, takes the counts of the kernel and its callees when the launch ends, even by a fault
 * @param touched if not null, takes what the launch accessed when it ends
 * @param places finds a location in the user's files, for a finding of a later launch to name
 */
public record Checking(
        Set<Check> checks,
        Consumer<Violation> found,
        List<Rights> rights,
        Function<MemorySegment, Rights> rightsByAddress,
        SetBytes setBytes,
        @Nullable Consumer<Counts> counted,
        @Nullable Consumer<List<Touched>> touched,
        Function<Location, Place> places) {

    /** What the host lets a kernel do with some memory. */
    public enum Rights {
        READ_WRITE,
        READ_ONLY,
        WRITE_ONLY,
        NONE;

        public boolean allowsReading() {
            return this == READ_WRITE || this == READ_ONLY;
        }

        public boolean allowsWriting() {
            return this == READ_WRITE || this == WRITE_ONLY;
        }
    }
}
