package dev.cruller.backend.jvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops assignments that nothing needs, jumps to where control goes anyway, and labels that nothing jumps to. The
 * emitters lean on this: they offer each value in several forms, and only the used ones stay.
 */
final class Prune {
    private final Map<Local, List<Stmt>> assignments = new HashMap<>();
    private final Set<Local> needed = new HashSet<>();
    private final Deque<Stmt> pending = new ArrayDeque<>();
    private final Set<JumpTarget> targets = new HashSet<>();

    private Prune() {}

    static List<Stmt> run(List<Stmt> body) {
        Prune pass = new Prune();
        Trees.forEach(body, pass::survey);
        while (!pass.pending.isEmpty()) {
            Trees.forEachRead(pass.pending.pop(), pass::need);
        }
        List<Stmt> result = new ArrayList<>();
        pass.copy(body, Set.of(), result);
        return result;
    }

    private void survey(Stmt statement) {
        if (statement instanceof Stmt.Assign assign && !hasEffect(assign)) {
            assignments
                    .computeIfAbsent(assign.target(), _ -> new ArrayList<>(1))
                    .add(assign);
        } else {
            pending.push(statement);
        }
    }

    private static boolean hasEffect(Stmt.Assign assign) {
        return assign.value() instanceof Expr.Invoke invoke && invoke.hasEffect();
    }

    private void need(Local local) {
        if (needed.add(local)) {
            pending.addAll(assignments.getOrDefault(local, List.of()));
        }
    }

    /** Takes as {@code next} the labels that stand right after these statements. */
    private void copy(List<Stmt> statements, Set<JumpTarget> next, List<Stmt> out) {
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            Set<JumpTarget> following = i == statements.size() - 1 ? next : Set.of();
            switch (statement) {
                case Stmt.Assign assign -> {
                    if (needed.contains(assign.target()) || hasEffect(assign)) {
                        out.add(assign);
                    }
                }
                case Stmt.Jump jump -> {
                    if (!following.contains(jump.label())) {
                        targets.add(jump.label());
                        out.add(jump);
                    }
                }
                case Stmt.If choice -> {
                    List<Stmt> ifTrue = copied(choice.ifTrue(), following);
                    List<Stmt> ifFalse = copied(choice.ifFalse(), following);
                    if (!ifTrue.isEmpty() || !ifFalse.isEmpty()) {
                        out.add(new Stmt.If(choice.condition(), ifTrue, ifFalse, choice.falseIsRare()));
                    }
                }
                case Stmt.Labeled labeled -> copyLabeled(labeled, following, out);
                case Stmt.Repeat repeat -> out.add(new Stmt.Repeat(repeat.label(), copied(repeat.body(), following)));
                case Stmt.Line line -> {
                    dropIdleLine(out);
                    out.add(line);
                }
                case Stmt.Do _, Stmt.Put _, Stmt.Throw _, Stmt.Call _ -> out.add(statement);
            }
        }
    }

    private void copyLabeled(Stmt.Labeled labeled, Set<JumpTarget> following, List<Stmt> out) {
        Set<JumpTarget> next = new HashSet<>(following.size() < 8 ? following : Set.of());
        next.add(labeled.label());
        dropIdleLine(out);
        int start = out.size();
        copy(labeled.body(), next, out);
        if (targets.contains(labeled.label())) {
            List<Stmt> tail = out.subList(start, out.size());
            Stmt kept = new Stmt.Labeled(labeled.label(), new ArrayList<>(tail));
            tail.clear();
            out.add(kept);
        }
    }

    private List<Stmt> copied(List<Stmt> statements, Set<JumpTarget> next) {
        List<Stmt> out = new ArrayList<>();
        copy(statements, next, out);
        dropIdleLine(out);
        return out;
    }

    private static void dropIdleLine(List<Stmt> out) {
        if (!out.isEmpty() && out.getLast() instanceof Stmt.Line) {
            out.removeLast();
        }
    }
}
