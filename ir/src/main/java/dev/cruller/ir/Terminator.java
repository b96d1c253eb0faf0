package dev.cruller.ir;

import java.util.List;

/** How a block ends. */
public sealed interface Terminator {
    Location location();

    default List<Edge> edges() {
        return List.of();
    }

    /** Goes on in one block. */
    record Jump(Edge edge, Location location) implements Terminator {
        @Override
        public List<Edge> edges() {
            return List.of(edge);
        }
    }

    /** Chooses by a truth value. */
    record Branch(Value condition, Edge ifTrue, Edge ifFalse, Location location) implements Terminator {
        @Override
        public List<Edge> edges() {
            return List.of(ifTrue, ifFalse);
        }
    }

    /** Leaves the function with one value for each of its results. */
    record Return(List<Value> values, Location location) implements Terminator {}

    /** Fails the launch, as {@code __builtin_trap} and {@code __builtin_unreachable} do. */
    record Trap(Location location) implements Terminator {}
}
