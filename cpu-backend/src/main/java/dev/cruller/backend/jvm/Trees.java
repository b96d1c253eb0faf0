package dev.cruller.backend.jvm;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks statements and expressions. */
final class Trees {
    private Trees() {}

    /** Visits each statement before those in its bodies. */
    static void forEach(List<Stmt> statements, Consumer<Stmt> action) {
        for (Stmt statement : statements) {
            action.accept(statement);
            for (List<Stmt> body : statement.bodies()) {
                forEach(body, action);
            }
        }
    }

    /** Visits the variables that a statement reads, apart from its bodies. */
    static void forEachRead(Stmt statement, Consumer<Local> action) {
        for (Expr operand : statement.operands()) {
            forEachRead(operand, action);
        }
    }

    static void forEachRead(Expr expression, Consumer<Local> action) {
        if (expression instanceof Local local) {
            action.accept(local);
        }
        for (Expr operand : expression.operands()) {
            forEachRead(operand, action);
        }
    }

    static Stmt.@Nullable Line firstLine(List<Stmt> statements) {
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Line line) {
                return line;
            }
            for (List<Stmt> body : statement.bodies()) {
                if (firstLine(body) instanceof Stmt.Line line) {
                    return line;
                }
            }
        }
        return null;
    }

    static boolean canRunOffEnd(List<Stmt> statements) {
        return statements.isEmpty()
                || switch (statements.getLast()) {
                    case Stmt.Jump _, Stmt.Throw _ -> false;
                    case Stmt.If choice -> canRunOffEnd(choice.ifTrue()) || canRunOffEnd(choice.ifFalse());
                    case Stmt.Labeled labeled ->
                        canRunOffEnd(labeled.body()) || escapes(labeled.body()).contains(labeled.label());
                    case Stmt.Repeat repeat -> canRunOffEnd(repeat.body());
                    case Stmt.Call call -> canRunOffEnd(call.routine().body());
                    case Stmt.Assign _, Stmt.Do _, Stmt.Put _, Stmt.Line _ -> true;
                };
    }

    /** The labels outside these statements that they jump to. */
    static List<JumpTarget> escapes(List<Stmt> statements) {
        Set<JumpTarget> inside = new HashSet<>();
        Set<JumpTarget> escapes = new LinkedHashSet<>();
        forEach(statements, statement -> {
            if (statement instanceof Stmt.Labeled labeled) {
                inside.add(labeled.label());
            } else if (statement instanceof Stmt.Repeat repeat) {
                inside.add(repeat.label());
            } else if (statement instanceof Stmt.Jump jump) {
                escapes.add(jump.label());
            } else if (statement instanceof Stmt.Call call) {
                escapes.addAll(call.routine().exits());
            }
        });
        escapes.removeAll(inside);
        return List.copyOf(escapes);
    }

    /** Gives a body anew. */
    interface Rewrite {
        List<Stmt> apply(List<Stmt> body, boolean rare);
    }

    static Stmt withBodies(Stmt statement, Rewrite rewrite) {
        if (statement instanceof Stmt.If choice) {
            return new Stmt.If(
                    choice.condition(),
                    rewrite.apply(choice.ifTrue(), false),
                    rewrite.apply(choice.ifFalse(), choice.falseIsRare()),
                    choice.falseIsRare());
        }
        if (statement instanceof Stmt.Labeled labeled) {
            return new Stmt.Labeled(labeled.label(), rewrite.apply(labeled.body(), false));
        }
        return statement instanceof Stmt.Repeat loop
                ? new Stmt.Repeat(loop.label(), rewrite.apply(loop.body(), false))
                : statement;
    }
}
