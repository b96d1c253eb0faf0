package dev.cruller.report;

import dev.cruller.report.LocatedSource.Position;
import java.util.List;

/**
 * The lines and branches that some code counts at. Their counters lie in one array: those of each line, and then those
 * of each branch.
 */
public record Probes(List<Position> lines, List<Branch> branches) {
    /** Runs, operations, and the bytes read from and written to global and then local memory. */
    public static final int PER_LINE = 6;

    /** Taken, and not taken. */
    public static final int PER_BRANCH = 2;

    /** A choice between two ways. The ordinal tells apart those at one position. */
    public record Branch(Position position, int ordinal) {}

    public int counters() {
        return PER_LINE * lines.size() + PER_BRANCH * branches.size();
    }
}
