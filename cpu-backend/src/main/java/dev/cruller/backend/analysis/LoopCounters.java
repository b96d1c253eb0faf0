package dev.cruller.backend.analysis;

import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the ranges of the integers that canonical loops step up to a limit. */
public final class LoopCounters {
    private LoopCounters() {}

    /** The limits, with the uniform counters of a function. Any other would run on in lanes that have left. */
    public static IdLimits add(IdLimits limits, Graph graph, Predicate<Value> isUniform) {
        IdLimits all = new IdLimits(limits.global(), limits.local(), limits.groups());
        for (Loop loop : graph.loops().reversed()) {
            if (loop.header().terminator() instanceof Terminator.Branch test
                    && graph.contains(loop, test.ifTrue().target())
                    && !graph.contains(loop, test.ifFalse().target())
                    && test.condition() instanceof Instruction compare
                    && compare.operandCount() == 2
                    && isUniform.test(compare.operand(0))
                    && inBody(graph, loop, compare, all) instanceof Interval range) {
                all.remember(compare.operand(0), range);
            }
        }
        return all;
    }

    /** The range holds only past the test, so nothing else in the header may use the counter. */
    private static @Nullable Interval inBody(Graph graph, Loop loop, Instruction compare, IdLimits limits) {
        Op op = compare.op();
        int index = op == Op.LT_S || op == Op.LE_S || op == Op.LT_U || op == Op.LE_U
                ? loop.header().parameters().indexOf(compare.operand(0))
                : -1;
        if (index < 0
                || !(loop.backEdge().arguments().get(index) instanceof Instruction next)
                || next.op() != Op.ADD
                || !next.operand(0).equals(compare.operand(0))) {
            return null;
        }
        for (Instruction other : loop.header().instructions()) {
            if (other != compare && other.operands().contains(compare.operand(0))) {
                return null;
            }
        }
        Interval first = Interval.of(
                graph.incoming(loop.header()).getFirst().edge().arguments().get(index), limits);
        Interval step = Interval.of(next.operand(1), limits);
        Interval limit = Interval.of(compare.operand(1), limits);
        long least = op == Op.LT_S || op == Op.LE_S ? Integer.MIN_VALUE : 0;
        long last = limit.high() - (op == Op.LT_S || op == Op.LT_U ? 1 : 0);
        boolean neverWraps = first.within(least, Integer.MAX_VALUE)
                && limit.within(least, Integer.MAX_VALUE)
                && step.within(0, Integer.MAX_VALUE - Math.max(last, 0));
        return neverWraps && first.low() <= last ? new Interval(first.low(), last) : null;
    }
}
