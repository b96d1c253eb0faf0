package dev.cruller.backend.launch;

import dev.cruller.ir.Location;
import java.util.List;

/**
 * How often the lines, branches and functions of some source ran, summed over work-items. Those that never ran are listed too.
 * Counts of the same source add up: lines by file and number, and branches by location and ordinal.
 */
public record Counts(List<Line> lines, List<Branch> branches, List<Calls> functions) {
    /**
     * A line with code. Its traffic includes that of the built-in functions that it calls.
     *
     * @param runs how often its most frequent part ran
     * @param operations arithmetic operations, comparisons and conversions, one for each vector component; a built-in function
     *     that only computes counts as one for each component of its result
     * @param globalRead in bytes, with constant memory and images
     */
    public record Line(
            String file,
            int line,
            long runs,
            long operations,
            long globalRead,
            long globalWritten,
            long localRead,
            long localWritten) {}

    /**
     * A choice between two ways, or one of the ways of a switch against all its others.
     *
     * @param ordinal tells apart the branches that share a location, as those of a switch or a macro do
     */
    public record Branch(Location location, int ordinal, long taken, long notTaken) {}

    /** A function, from its name to the last line of its code. */
    public record Calls(String name, Location location, int lastLine, long count) {}
}
