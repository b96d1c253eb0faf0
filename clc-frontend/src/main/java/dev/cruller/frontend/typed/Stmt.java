package dev.cruller.frontend.typed;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. {@code break} and {@code continue} have become jumps to labels. */
public sealed interface Stmt {
    Stmt EMPTY = new Group(List.of());

    /** Statements in order. */
    record Group(List<Stmt> statements) implements Stmt {}

    /** Where a statement of the source starts, with the last declared of the variables that it can see. */
    record Start(@Nullable ObjectSymbol inSight, Location location) implements Stmt {}

    /** Evaluates an expression for its effects. */
    record Evaluate(Expr value) implements Stmt {}

    /** Starts the life of a private variable. */
    record Declare(ObjectSymbol symbol, @Nullable Initialization initializer) implements Stmt {}

    /** Chooses by a {@code bool}. */
    record If(Expr condition, Stmt then, Stmt otherwise, Location location) implements Stmt {}

    /** Any loop. {@code test} comes before the condition, {@code next} marks the step, and {@code exit} the end. */
    record Loop(
            Start test,
            Expr condition,
            boolean testsFirst,
            Stmt body,
            Label next,
            Stmt step,
            Label exit,
            Location location)
            implements Stmt {}

    /** Jumps to the case that holds a promoted integer, or else to {@code otherwise}. The cases are in order. */
    record Dispatch(Expr value, List<Case> cases, Label otherwise, Location location) implements Stmt {}

    /** The values from {@code low} to {@code high}, both included. */
    record Case(long low, long high, Label label) {}

    /** The place of a label. */
    record Mark(Label label, Location location) implements Stmt {}

    /** Goes on at a label. */
    record Goto(Label label, Location location) implements Stmt {}

    /** Leaves the function with a value of its result type, or with none that is defined. */
    record Return(Expr value, Location location) implements Stmt {}

    /** Fails the launch. */
    record Trap(Location location) implements Stmt {}
}
