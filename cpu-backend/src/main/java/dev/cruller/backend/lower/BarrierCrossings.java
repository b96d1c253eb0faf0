package dev.cruller.backend.lower;

import dev.cruller.backend.analysis.Graph;
import dev.cruller.backend.ssa.Blocks;
import dev.cruller.backend.ssa.ReachingValues;
import dev.cruller.backend.ssa.Uses;
import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Carries values over barriers. One that follows cheaply from ids and arguments is computed again. Any other is saved
 * where it is defined, once for the group if it is uniform, and restored after each barrier that it lives across.
 */
final class BarrierCrossings {
    private static final int MOST_RECOMPUTED = 32;

    private final Graph graph;
    private final Set<Block> resumes;
    /** For each value, the blocks after a barrier that need it. */
    private final Map<Definition, List<Block>> needs = new LinkedHashMap<>();

    private final Map<Definition, BitSet> liveIn = new HashMap<>();

    private BarrierCrossings(Graph graph, List<Block> resumes) {
        this.graph = graph;
        this.resumes = new HashSet<>(resumes);
    }

    static void carry(Graph graph, List<Block> resumes, Predicate<Value> uniform) {
        BarrierCrossings pass = new BarrierCrossings(graph, resumes);
        for (Block block : graph.order()) {
            Uses.forEach(block, value -> pass.trace(value, block));
        }
        Map<Value, ReachingValues> variables = new HashMap<>();
        Map<Definition, Detail.Slot> slots = new LinkedHashMap<>();
        pass.needs.forEach((value, blocks) -> {
            ReachingValues reaching = new ReachingValues(graph, value.type());
            reaching.assign(value.block(), value);
            Detail.Slot slot = new Detail.Slot(Regions.FIRST_FREE_SLOT + slots.size(), !uniform.test(value));
            boolean recomputed = spare(value, MOST_RECOMPUTED) >= 0;
            for (Block resume : blocks) {
                reaching.assign(
                        resume,
                        Blocks.insert(
                                resume,
                                0,
                                out -> recomputed ? recompute(out, value) : out.emit(Op.RESTORE, value.type(), slot)));
            }
            variables.put(value, reaching);
            if (!recomputed) {
                slots.put(value, slot);
            }
        });
        ReachingValues.rewrite(graph, variables);
        // At the end of its block, a save comes after every restore of the same slot.
        slots.forEach((value, slot) -> value.block().append(Op.SAVE, Type.VOID, slot, Location.NONE, value));
    }

    private void trace(Value used, Block user) {
        if (!(used instanceof Definition value) || value.block() == user) {
            return;
        }
        BitSet live = liveIn.computeIfAbsent(value, _ -> new BitSet());
        Deque<Block> pending = new ArrayDeque<>(List.of(user));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            if (block == value.block() || live.get(block.id())) {
                continue;
            }
            live.set(block.id());
            if (resumes.contains(block)) {
                needs.computeIfAbsent(value, _ -> new ArrayList<>()).add(block);
            }
            for (Graph.Incoming in : graph.incoming(block)) {
                pending.push(in.source());
            }
        }
    }

    /** What is left of a budget of instructions after computing a value again; negative if that cannot be done. */
    private static int spare(Value value, int budget) {
        if (!(value instanceof Definition)) {
            return budget;
        }
        if (!(value instanceof Instruction instruction) || !instruction.op().isCheap()) {
            return -1;
        }
        int left = budget - 1;
        for (int i = 0; left >= 0 && i < instruction.operandCount(); i++) {
            left = spare(instruction.operand(i), left);
        }
        return left;
    }

    private static Value recompute(Builder out, Value value) {
        if (!(value instanceof Instruction instruction)) {
            return value;
        }
        Value[] operands = new Value[instruction.operandCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = recompute(out, instruction.operand(i));
        }
        return out.emit(instruction.op(), instruction.type(), instruction.detail(), operands);
    }
}
