package dev.cruller.backend.ssa;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.Predicate;

/** Removes unreachable blocks, block parameters that only ever get one value, and values that nothing needs. */
public final class Cleanup {
    private Cleanup() {}

    public static Function run(Function function) {
        Graph graph = new Graph(function);
        function.blocks().clear();
        function.blocks().addAll(graph.order());
        Replacements replacements = new Replacements(function);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : graph.order()) {
                changed |= replaceSettledParameters(graph, block, replacements);
            }
        }
        replacements.applyTo(graph.order());
        sweep(graph, needed(graph, function));
        return function;
    }

    private static boolean replaceSettledParameters(Graph graph, Block block, Replacements replacements) {
        boolean changed = false;
        for (int i = 0; i < block.parameters().size(); i++) {
            Parameter parameter = block.parameters().get(i);
            if (replacements.has(parameter)) {
                continue;
            }
            Value only = null;
            boolean several = false;
            for (Graph.Incoming in : graph.incoming(block)) {
                Value argument = replacements.apply(in.edge().arguments().get(i));
                if (!argument.equals(parameter)) {
                    several |= only != null && !only.equals(argument);
                    only = argument;
                }
            }
            if (only != null && !several) {
                replacements.put(parameter, only);
                changed = true;
            }
        }
        return changed;
    }

    private static BitSet needed(Graph graph, Function function) {
        int[] parameterIndex = new int[function.valueCount()];
        Deque<Value> pending = new ArrayDeque<>(function.entry().parameters());
        for (Block block : graph.order()) {
            for (int i = 0; i < block.parameters().size(); i++) {
                parameterIndex[block.parameters().get(i).id()] = i;
            }
            for (Instruction instruction : block.instructions()) {
                // A load stays even if nothing uses it: its bounds check may report a bug.
                if (!instruction.op().isPure() && instruction.op() != Op.RESTORE) {
                    pending.push(instruction);
                }
            }
            pending.addAll(Uses.deciding(block.terminator()));
        }
        BitSet needed = new BitSet();
        while (!pending.isEmpty()) {
            if (!(pending.pop() instanceof Definition value) || needed.get(value.id())) {
                continue;
            }
            needed.set(value.id());
            if (value instanceof Instruction instruction) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    pending.push(instruction.operand(i));
                }
            } else {
                for (Graph.Incoming in : graph.incoming(value.block())) {
                    pending.push(in.edge().arguments().get(parameterIndex[value.id()]));
                }
            }
        }
        return needed;
    }

    private static void sweep(Graph graph, BitSet needed) {
        Predicate<Definition> unused = value -> !needed.get(value.id());
        for (Block block : graph.order()) {
            block.instructions().removeIf(unused);
            for (int i = block.parameters().size() - 1; i >= 0; i--) {
                if (unused.test(block.parameters().get(i))) {
                    block.parameters().remove(i);
                    for (Graph.Incoming in : graph.incoming(block)) {
                        in.edge().arguments().remove(i);
                    }
                }
            }
        }
    }
}
