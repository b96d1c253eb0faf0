package dev.cruller.conformance.random;

import java.io.Serializable;
import java.util.List;

/**
 * Kernels that are built as one program.
 *
 * @param module the SPIR-V, which may hold more kernels; empty for a way that starts from source
 */
@SuppressWarnings("ArrayRecordComponent")
record Job(Way way, List<Sample> samples, byte[] module) implements Serializable {
    Job(Way way, List<Sample> samples) {
        this(way, List.copyOf(samples), new byte[0]);
    }

    Job part(int from, int to) {
        return new Job(way, List.copyOf(samples.subList(from, to)), module);
    }
}
