package dev.cruller.frontend.ast;

import dev.cruller.ir.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Attributes and unroll hints on statements change no result, and are left out. */
public sealed interface Statement {
    Location location();

    /** A block. Its own labels are those after {@code __label__}, and {@code end} is the location of its closing brace. */
    record Compound(List<String> ownLabels, List<Statement> statements, Location location, Location end)
            implements Statement {}

    /** A declaration in a block, or at the start of a {@code for}. */
    record Declare(Declaration declaration, Location location) implements Statement {}

    /** An expression and a semicolon. */
    record Evaluate(Expression expression, Location location) implements Statement {}

    /** A lone semicolon. */
    record Empty(Location location) implements Statement {}

    /** {@code if}. */
    record If(
            Expression condition,
            Statement ifTrue,
            @Nullable Statement ifFalse,
            Location location) implements Statement {}

    /** {@code while}. */
    record While(Expression condition, Statement body, Location location) implements Statement {}

    /** {@code do}. */
    record DoWhile(Statement body, Expression condition, Location location) implements Statement {}

    /** {@code for}. It starts with a {@link Declare}, an {@link Evaluate} or an {@link Empty}. */
    record For(
            Statement start,
            @Nullable Expression condition,
            @Nullable Expression step,
            Statement body,
            Location location)
            implements Statement {}

    /** {@code switch}. Its cases may lie at any depth in the body. */
    record Switch(Expression selector, Statement body, Location location) implements Statement {}

    /** {@code case first:}, or {@code case first ... last:}. */
    record Case(Expression first, @Nullable Expression last, Statement body, Location location) implements Statement {}

    /** {@code default:}. */
    record Default(Statement body, Location location) implements Statement {}

    /** A target of {@code goto}. */
    record Labeled(String label, Statement body, Location location) implements Statement {}

    /** Inline assembly. {@code hasCode} is false if its text is blank. */
    record Assembly(boolean hasCode, List<Operand> outputs, List<Operand> inputs, Location location)
            implements Statement {
        /** An input whose constraint is a number shares its register with that output. */
        public record Operand(String constraint, Expression value) {}
    }

    /** {@code goto}. */
    record Goto(String label, Location location) implements Statement {}

    /** {@code break}. */
    record Break(Location location) implements Statement {}

    /** {@code continue}. */
    record Continue(Location location) implements Statement {}

    /** {@code return}. */
    record Return(@Nullable Expression value, Location location) implements Statement {}
}
