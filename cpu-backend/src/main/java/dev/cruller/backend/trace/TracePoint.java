package dev.cruller.backend.trace;

import dev.cruller.ir.Location;
import dev.cruller.ir.Type;
import dev.cruller.ir.Variable;
import java.util.List;

/**
 * A place at which a work-item calls the {@link Tracer}.
 *
 * <p>Registers say which reads a value was computed from. Each stands for one SSA value, so a work-item needs one slot
 * for each, and the latest content of a slot is the one that counts.
 */
public sealed interface TracePoint {
    /** A function of the program starts. */
    record Enter(String function, Location location) implements TracePoint {}

    /** A variable of the function that has just started lies at the address. */
    record Placed(Variable variable) implements TracePoint {}

    /**
     * A statement is about to run.
     *
     * @param function where the function around it starts
     * @param inSight the variables that it can see, the last declared first
     */
    record Statement(Location location, Location function, List<Variable> inSight) implements TracePoint {}

    /** A function returns. Unless the type is void, the bits of its result stand in place of the address. */
    record Leave(Type result) implements TracePoint {}

    /** The work-item is about to fail the launch. */
    record Trap(Location location) implements TracePoint {}

    /** Memory is about to be read into a register, at an address that others have decided. */
    record Read(Location location, int register, List<Integer> address) implements TracePoint {}

    /** Memory is about to be written. */
    record Writing() implements TracePoint {}

    /** Memory has been written, with a value and at an address that these registers have decided. */
    record Wrote(Location location, List<Integer> value, List<Integer> address) implements TracePoint {}

    /** Each of some registers gets what a list of others holds, all at once. */
    record Move(List<Integer> targets, List<List<Integer>> sources) implements TracePoint {}
}
