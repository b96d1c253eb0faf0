package dev.cruller.backend.jvm;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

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

    static boolean canRunOffEnd(List<Stmt> statements) {
        return statements.isEmpty()
                || switch (statements.getLast()) {
                    case Stmt.Jump _, Stmt.Throw _ -> false;
                    case Stmt.If choice -> canRunOffEnd(choice.ifTrue()) || canRunOffEnd(choice.ifFalse());
                    case Stmt.Labeled labeled ->
                        canRunOffEnd(labeled.body()) || escapes(labeled.body()).contains(labeled.label());
                    case Stmt.Repeat repeat -> canRunOffEnd(repeat.body());
                    case Stmt.Call call -> canRunOffEnd(call.routine().body());
                    case Stmt.Assign _, Stmt.Do _, Stmt.Put _ -> true;
                };
    }

    /** The labels outside these statements that they jump to. */
    static List<Target> escapes(List<Stmt> statements) {
        Set<Target> inside = new HashSet<>();
        Set<Target> escapes = new LinkedHashSet<>();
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
}
