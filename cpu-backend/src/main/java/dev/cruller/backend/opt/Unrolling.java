package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.analysis.Loop;
import dev.cruller.backend.analysis.LoopExits;
import dev.cruller.backend.arithmetic.Evaluator;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Decides which loops to unroll fully, by running their exit tests on constants. */
final class Unrolling {
    private static final int MOST_ITERATIONS = 256;
    /** Small, because C2 unrolls hot loops itself, and every copy costs JIT time. */
    private static final int BUDGET = 80;

    /** C2 leaves loops of vector code as they are. */
    private static final int SPECIALISED_BUDGET = 200;
    /** Constant indices let a private array live in registers, which is worth much more code. */
    private static final int BUDGET_WITH_PRIVATE_ARRAY = 5000;

    /** The trip counts of nested loops multiply, so a nest has a budget as a whole. */
    private static final int NEST_BUDGET = 20_000;

    private static final int DEPTH = 8;

    private final Graph graph;
    private final Loop loop;
    private final UnaryOperator<Value> outside;
    private final int budget;

    /** The header's parameters in each iteration that has been counted. */
    private final List<List<Value>> history = new ArrayList<>();

    private List<Value> parameters;

    private Unrolling(Graph graph, Loop loop, List<Value> initial, UnaryOperator<Value> outside, int budget) {
        this.budget = budget;
        this.graph = graph;
        this.loop = loop;
        this.parameters = initial;
        this.outside = outside;
    }

    /**
     * How often the header runs at most, or zero to keep the loop.
     *
     * @param outside gives what is known of a value from before the loop
     */
    static int iterations(
            Graph graph, Loop loop, List<Value> initial, UnaryOperator<Value> outside, boolean specialised) {
        Unrolling plan = new Unrolling(graph, loop, initial, outside, specialised ? SPECIALISED_BUDGET : BUDGET);
        int count = plan.count();
        return count > 1 && !loop.isInnermost() && plan.sizeOfNest(count) > NEST_BUDGET ? 0 : count;
    }

    /** The instructions once this loop and those in it are unrolled. It stops adding them up past the budget. */
    private int sizeOfNest(int count) {
        int size = 0;
        for (List<Value> values :
                count == 0 ? List.of(List.<Value>copyOf(loop.header().parameters())) : history) {
            parameters = values;
            Map<Value, Value> known = new HashMap<>();
            UnaryOperator<Value> here = value -> known.computeIfAbsent(value, _ -> evaluate(value, DEPTH));
            for (Block block : loop.blocks()) {
                if (graph.loopOf(block) == loop) {
                    size += block.instructions().size();
                } else if (graph.loopHeadedBy(block) instanceof Loop inner && inner.parent() == loop) {
                    List<Value> initial = graph.incoming(block).getFirst().edge().arguments().stream()
                            .map(here)
                            .toList();
                    Unrolling plan = new Unrolling(graph, inner, initial, here, budget);
                    size += plan.sizeOfNest(plan.count());
                }
                if (size > NEST_BUDGET) {
                    return size;
                }
            }
        }
        return size;
    }

    private int count() {
        List<Terminator.Branch> tests = LoopExits.tests(graph, loop);
        int affordable = affordable();
        for (int iteration = 1; iteration <= affordable; iteration++) {
            history.add(parameters);
            boolean decided = false;
            for (Terminator.Branch test : tests) {
                if (evaluate(test.condition(), DEPTH) instanceof Constant outcome) {
                    if (!graph.contains(loop, (outcome.bits() != 0 ? test.ifTrue() : test.ifFalse()).target())) {
                        return iteration;
                    }
                    decided = true;
                }
            }
            if (!decided) {
                break;
            }
            List<Value> next = new ArrayList<>();
            for (Value argument : loop.backEdge().arguments()) {
                next.add(evaluate(argument, DEPTH));
            }
            parameters = next;
        }
        return 0;
    }

    private int affordable() {
        int size = 1;
        boolean indexesPrivateArray = false;
        for (Block block : loop.blocks()) {
            size += block.instructions().size() * (graph.loopOf(block) == loop ? 1 : 4);
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.BARRIER) {
                    return 0;
                }
                indexesPrivateArray |= instruction.op() == Op.OFFSET
                        && FoldingBuilder.root(instruction) instanceof Variable variable
                        && variable.space() == Space.PRIVATE
                        && variable.size() <= 512
                        && followsCounter(instruction.operand(1), DEPTH);
            }
        }
        return Math.min(MOST_ITERATIONS, (indexesPrivateArray ? BUDGET_WITH_PRIVATE_ARRAY : budget) / size) + 1;
    }

    /** Whether a value is computed from a parameter of the loop that starts as a constant. */
    private boolean followsCounter(Value value, int depth) {
        int index = loop.header().parameters().indexOf(value);
        if (index >= 0
                || depth == 0
                || !(value instanceof Instruction instruction)
                || !(instruction.op().isArithmetic() || instruction.op() == Op.UNDEFINED_IF)) {
            return index >= 0 && parameters.get(index) instanceof Constant;
        }
        for (Value operand : instruction.operands()) {
            if (followsCounter(operand, depth - 1)) {
                return true;
            }
        }
        return false;
    }

    /** A constant, or some other value if it is unknown. */
    private Value evaluate(Value value, int depth) {
        if (!(value instanceof Definition definition)) {
            return value;
        }
        if (!graph.contains(loop, definition.block())) {
            return outside.apply(value);
        }
        if (!(value instanceof Instruction instruction)) {
            int index = loop.header().parameters().indexOf(value);
            return index < 0 ? value : parameters.get(index);
        }
        if (instruction.op() == Op.UNDEFINED_IF) {
            return evaluate(instruction.operand(0), depth);
        }
        if (depth == 0 || !instruction.op().isArithmetic()) {
            return value;
        }
        Constant[] operands = new Constant[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            if (!(evaluate(instruction.operand(i), depth - 1) instanceof Constant operand)) {
                return value;
            }
            operands[i] = operand;
        }
        return Evaluator.evaluate(instruction.op(), instruction.type(), operands);
    }
}
