package dev.cruller.backend.analysis;

import dev.cruller.ir.Block;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;

/**
 * A canonical function as nested statements. No nest runs off its end: each path ends in a {@link Goto} or an
 * {@link End}.
 */
public sealed interface Nest {
    /** A block's instructions, and what follows them. */
    public record Straight(Block block, Nest next) implements Nest {}

    /** A two-way choice. */
    public record If(Value condition, Nest ifTrue, Nest ifFalse) implements Nest {}

    /** Passes the edge's arguments to a block that has no other way in, and goes on there. */
    public record Enter(Edge edge, Nest next) implements Nest {}

    /** Leaves for the join of a {@link Scope} around it, or for the header of a {@link Cycle} around it. */
    public record Goto(Edge edge) implements Nest {}

    /** Runs {@code inner}; those paths that go to {@code join} then run {@code after}. */
    public record Scope(Nest inner, Block join, Nest after) implements Nest {}

    /** A loop, entered with its header's parameters set. */
    public record Cycle(Loop loop, Nest body) implements Nest {}

    /** A return or a trap. */
    public record End(Terminator terminator) implements Nest {}
}
