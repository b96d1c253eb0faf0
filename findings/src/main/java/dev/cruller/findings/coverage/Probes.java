package dev.cruller.findings.coverage;

import dev.cruller.findings.source.LocatedSource.Position;
import java.util.List;

/**
 * The lines, branches and functions that some code counts at. Their counters lie in one array: those of each line, those
 * of each branch, and then the calls of each function.
 */
public record Probes(List<Position> lines, List<Branch> branches, List<Function> functions) {
    /** Runs, operations, and the bytes read from and written to global and then local memory. */
    public static final int PER_LINE = 6;

    /** Taken, and not taken. */
    public static final int PER_BRANCH = 2;

    /** A choice between two ways. The ordinal tells apart those at one position. */
    public record Branch(Position position, int ordinal) {}

    /** A function, from its name to the last line of its code. */
    public record Function(String name, Position start, int lastLine) {}
}
