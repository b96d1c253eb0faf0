package dev.cruller.backend.jvm;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves runs of statements into methods of their own until each fits a budget. It works from the inside out, so that
 * the innermost loops stay whole if they can. {@link SharedLocals} then connects the parts.
 */
final class MethodSplitter {
    /** Statements with their costs. */
    private static final class Run {
        final List<Stmt> statements = new ArrayList<>();
        final IntList costs = new IntArrayList();
        int cost;

        void add(Stmt statement, int itsCost) {
            statements.add(statement);
            costs.add(itsCost);
            cost += itsCost;
        }
    }

    private final String name;
    private final int budget;
    private final List<Routine> parts = new ArrayList<>();

    private MethodSplitter(String name, int budget) {
        this.name = name;
        this.budget = budget;
    }

    /** Gives new methods, each after those that it calls; the last stands for the whole. */
    static List<Routine> split(String name, List<Stmt> body, int budget) {
        MethodSplitter splitter = new MethodSplitter(name, budget);
        Run whole = splitter.shrink(body, false);
        splitter.parts.add(new Routine(name, whole.statements));
        return splitter.parts;
    }

    private Run shrink(List<Stmt> statements, boolean rare) {
        Run run = new Run();
        for (Stmt statement : statements) {
            int own = Cost.of(statement, rare);
            switch (statement) {
                case Stmt.If choice -> addChoice(run, choice, own, rare);
                case Stmt.Labeled labeled -> {
                    Run body = shrink(labeled.body(), rare);
                    run.add(new Stmt.Labeled(labeled.label(), body.statements), own + body.cost);
                }
                case Stmt.Repeat repeat -> {
                    Run body = shrink(repeat.body(), rare);
                    run.add(new Stmt.Repeat(repeat.label(), body.statements), own + body.cost);
                }
                default -> run.add(statement, own);
            }
        }
        for (int before = Integer.MAX_VALUE; run.cost > budget && run.cost < before; ) {
            before = run.cost;
            run = outlineInPieces(run);
        }
        return run;
    }

    private void addChoice(Run run, Stmt.If choice, int own, boolean rare) {
        Run ifTrue = shrink(choice.ifTrue(), rare);
        Run ifFalse = shrink(choice.ifFalse(), rare || choice.falseIsRare());
        if (ifTrue.cost + ifFalse.cost > budget) {
            if (ifTrue.cost > ifFalse.cost && !choice.falseIsRare()) {
                ifTrue = outline(ifTrue.statements, new Run());
            } else {
                ifFalse = outline(ifFalse.statements, new Run());
            }
        }
        Stmt smaller = new Stmt.If(choice.condition(), ifTrue.statements, ifFalse.statements, choice.falseIsRare());
        run.add(smaller, own + ifTrue.cost + ifFalse.cost);
    }

    private Run outlineInPieces(Run run) {
        int target = run.cost / Math.ceilDiv(run.cost, budget);
        Run result = new Run();
        int start = 0;
        int cost = 0;
        for (int end = 1; end <= run.statements.size(); end++) {
            cost += run.costs.getInt(end - 1);
            if (end < run.statements.size() && cost < target && cost + run.costs.getInt(end) <= budget) {
                continue;
            }
            if (cost > budget / 16) {
                outline(new ArrayList<>(run.statements.subList(start, end)), result);
            } else {
                for (int i = start; i < end; i++) {
                    result.add(run.statements.get(i), run.costs.getInt(i));
                }
            }
            start = end;
            cost = 0;
        }
        return result;
    }

    private Run outline(List<Stmt> statements, Run caller) {
        Routine part = new Routine(name + "$" + parts.size(), statements, Trees.escapes(statements));
        parts.add(part);
        Stmt call = new Stmt.Call(part);
        caller.add(call, Cost.of(call, false));
        return caller;
    }
}
