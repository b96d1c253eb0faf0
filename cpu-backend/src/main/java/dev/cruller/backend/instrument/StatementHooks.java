package dev.cruller.backend.instrument;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.trace.TracePoint;
import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells a debugger of the calls, statements and variables of one function as it was written. */
final class StatementHooks extends TraceRewriter {
    private final Graph graph;
    private final Map<Variable, Variable> holders;
    private final Set<Location> statements = new HashSet<>();
    private final Map<Variable, List<Variable>> scopes = new HashMap<>();
    private final Map<Block, List<Variable>> lastInSight = new HashMap<>();
    private boolean hasEntered;

    /** Takes what holds each variable. Handing out its address keeps that in memory. */
    StatementHooks(Function function, CheckPlan plan, List<TracePoint> points, Map<Variable, Variable> holders) {
        super(function, plan, points);
        this.holders = holders;
        graph = new Graph(function);
        graph.order().stream()
                .flatMap(block -> block.instructions().stream())
                .filter(instruction -> instruction.op() == Op.STATEMENT)
                .forEach(statement -> statements.add(statement.location()));
    }

    @Override
    void rewrite(Instruction instruction) {
        enter();
        if (instruction.op() == Op.STATEMENT) {
            statement(instruction.detail() instanceof Detail.InSight(Variable last) ? scopeOf(last) : List.of());
        } else {
            keep(instruction);
        }
    }

    @Override
    void finish(Terminator terminator) {
        enter();
        if (terminator instanceof Terminator.Return exit) {
            if (exit.location().isKnown()
                    && statements.stream()
                            .noneMatch(at -> at.line() == exit.location().line())) {
                statement(inSightAt(block()));
            }
            List<Value> results = exit.values();
            if (results.size() == 1 && !(results.getFirst() instanceof Undefined)) {
                trace(new TracePoint.Leave(results.getFirst().type()), bits(results.getFirst()));
            } else {
                trace(new TracePoint.Leave(Type.VOID));
            }
        }
    }

    private void enter() {
        if (!hasEntered) {
            hasEntered = true;
            trace(new TracePoint.Enter(function.name(), function.location()));
            holders.forEach((variable, holder) -> trace(new TracePoint.Placed(variable), bits(new Address(holder))));
        }
    }

    private void statement(List<Variable> inSight) {
        lastInSight.put(block(), inSight);
        trace(new TracePoint.Statement(location(), function.location(), inSight));
    }

    /** For a function's closing brace: what the last statement saw that surely ran. */
    private List<Variable> inSightAt(Block end) {
        Block block = end;
        while (!lastInSight.containsKey(block) && block != function.entry()) {
            block = graph.dominator(block);
        }
        return lastInSight.getOrDefault(block, List.of());
    }

    private List<Variable> scopeOf(Variable last) {
        return scopes.computeIfAbsent(last, _ -> {
            List<Variable> scope = new ArrayList<>();
            for (Variable variable = last; variable != null; variable = variable.outer()) {
                scope.add(variable);
            }
            return scope;
        });
    }
}
