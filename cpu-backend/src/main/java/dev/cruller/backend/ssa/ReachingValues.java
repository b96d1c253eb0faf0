package dev.cruller.backend.ssa;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Type;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One variable on its way into SSA form: given what blocks assign it, finds its value anywhere, adding parameters. */
public final class ReachingValues {
    private final Graph graph;
    private final Type type;
    private final Map<Block, Value> atExit = new HashMap<>();
    private final Map<Block, Value> atEntry = new HashMap<>();
    private @Nullable Set<Block> merges;

    public ReachingValues(Graph graph, Type type) {
        this.graph = graph;
        this.type = type;
    }

    /** Records the last value that a block assigns. All of these come before the first question. */
    public void assign(Block block, Value value) {
        atExit.put(block, value);
    }

    Value atExit(Block block) {
        Value assigned = atExit.get(block);
        return assigned != null ? assigned : atEntry(block);
    }

    Value atEntry(Block block) {
        Value value = atEntry.get(block);
        if (value != null) {
            return value;
        }
        if (!merges().contains(block)) {
            value = graph.position(block) == 0 ? new Undefined(type) : atExit(graph.dominator(block));
            atEntry.put(block, value);
            return value;
        }
        int index = block.parameters().size();
        value = block.addParameter(type);
        atEntry.put(block, value);
        for (Graph.Incoming in : graph.incoming(block)) {
            in.edge().arguments().add(value);
        }
        for (Graph.Incoming in : graph.incoming(block)) {
            in.edge().arguments().set(index, atExit(in.source()));
        }
        return value;
    }

    private Set<Block> merges() {
        if (merges == null) {
            merges = new HashSet<>();
            Deque<Block> pending = new ArrayDeque<>(atExit.keySet());
            while (!pending.isEmpty()) {
                for (Block merge : graph.frontier(pending.pop())) {
                    if (merges.add(merge)) {
                        pending.push(merge);
                    }
                }
            }
        }
        return merges;
    }

    /** Gives each use of a key, outside the block that defines it, the value that reaches it. */
    public static void rewrite(Graph graph, Map<Value, ReachingValues> variables) {
        // Asking adds parameters and arguments, so the uses are listed first.
        List<Runnable> fixes = new ArrayList<>();
        for (Block block : graph.order()) {
            UnaryOperator<Value> reach = value -> {
                ReachingValues variable = variables.get(value);
                return variable == null || ((Definition) value).block() == block ? value : variable.atExit(block);
            };
            for (Edge edge : block.terminator().edges()) {
                List<Value> arguments = edge.arguments();
                int count = arguments.size();
                fixes.add(() -> {
                    for (int i = 0; i < count; i++) {
                        arguments.set(i, reach.apply(arguments.get(i)));
                    }
                });
            }
            fixes.add(() -> {
                for (Instruction instruction : block.instructions()) {
                    instruction.replaceOperands(reach);
                }
                Uses.replaceDeciding(block, reach);
            });
        }
        fixes.forEach(Runnable::run);
    }
}
