package dev.cruller.backend.jvm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Computes each invariant where a method needs it: ahead of the largest statement that calls no other part, and so
 * outside loops. It is computed again after a call, across which it would have to be saved, and one that only a rare
 * path needs is left to that path.
 */
final class Invariants {
    private Invariants() {}

    static List<Stmt> place(List<Stmt> body) {
        return place(body, new HashSet<>());
    }

    private static List<Stmt> place(List<Stmt> statements, Set<Local> known) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : statements) {
            if (!calls(statement)) {
                forEachUsualRead(statement, local -> compute(local, known, out));
                out.add(withRarePaths(statement, known));
                continue;
            }
            Trees.forEachRead(statement, local -> compute(local, known, out));
            known.clear();
            out.add(Trees.withBodies(statement, (body, _) -> place(body)));
        }
        return out;
    }

    private static boolean calls(Stmt statement) {
        boolean[] found = {false};
        Trees.forEach(List.of(statement), inner -> found[0] |= inner instanceof Stmt.Call);
        return found[0];
    }

    private static void forEachUsualRead(Stmt statement, Consumer<Local> action) {
        Trees.forEachRead(statement, action);
        for (List<Stmt> body : statement instanceof Stmt.If choice && choice.falseIsRare()
                ? List.of(choice.ifTrue())
                : statement.bodies()) {
            for (Stmt inner : body) {
                forEachUsualRead(inner, action);
            }
        }
    }

    private static Stmt withRarePaths(Stmt statement, Set<Local> known) {
        return Trees.withBodies(statement, (body, rare) -> {
            if (rare) {
                return place(body, new HashSet<>(known));
            }
            List<Stmt> out = new ArrayList<>(body.size());
            for (Stmt inner : body) {
                out.add(withRarePaths(inner, known));
            }
            return out;
        });
    }

    private static void compute(Local local, Set<Local> known, List<Stmt> out) {
        if (local.invariant() instanceof Expr value && known.add(local)) {
            Trees.forEachRead(value, inner -> compute(inner, known, out));
            out.add(new Stmt.Assign(local, value));
        }
    }
}
