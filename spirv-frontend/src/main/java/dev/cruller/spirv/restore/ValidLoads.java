package dev.cruller.spirv.restore;

import dev.cruller.ir.Address;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds which of some loads would still give the same value if they were made again. Each is a bit of a set. */
final class ValidLoads {
    private static final int LONGEST_OFFSET_CHAIN = 16;

    private final List<Instruction> loads;
    private final Map<Block, BitSet> atEntry = new HashMap<>();
    private final Map<Instruction, BitSet> spoiled = new HashMap<>();
    private final Map<Function, Boolean> synchronises = new HashMap<>();

    ValidLoads(List<Block> order, List<Instruction> loads) {
        this.loads = loads;
        atEntry.put(order.getFirst(), new BitSet());
        // Each round can only take loads away, and the last one is left with what holds on every path.
        Deque<Block> changed = new ArrayDeque<>(List.of(order.getFirst()));
        while (!changed.isEmpty()) {
            Block block = changed.remove();
            BitSet valid = atEntry(block);
            block.instructions().forEach(instruction -> pass(instruction, valid));
            for (Edge edge : block.terminator().edges()) {
                BitSet merged = (BitSet) valid.clone();
                merged.and(atEntry.getOrDefault(edge.target(), valid));
                if (!merged.equals(atEntry.put(edge.target(), merged))) {
                    changed.add(edge.target());
                }
            }
        }
    }

    BitSet atEntry(Block block) {
        return (BitSet) Objects.requireNonNull(atEntry.get(block)).clone();
    }

    /** Changes the valid loads before an instruction to those after it. */
    void pass(Instruction instruction, BitSet valid) {
        if (instruction.op() == Op.LOAD) {
            int index = loads.indexOf(instruction);
            if (index >= 0) {
                valid.set(index);
            }
        } else if (!instruction.op().isPure() && !instruction.op().isNote()) {
            valid.andNot(spoiled.computeIfAbsent(instruction, this::spoiledBy));
        }
    }

    private BitSet spoiledBy(Instruction instruction) {
        BitSet spoils = new BitSet();
        for (int i = 0; i < loads.size(); i++) {
            spoils.set(
                    i,
                    mayChange(
                            instruction,
                            Objects.requireNonNull(variableAt(loads.get(i).operand(0), true))));
        }
        return spoils;
    }

    private boolean mayChange(Instruction instruction, Variable variable) {
        return switch (instruction.detail()) {
            case Detail.Access store ->
                variableAt(instruction.operand(0), false) instanceof Variable written
                        ? written == variable
                        : store.space() == variable.space() || store.space() == Space.GENERIC;
            case Detail.Callee(Function callee) ->
                callee.linkage() != Linkage.BUILT_IN
                        || callee.parameters().contains(Type.POINTER)
                        || synchronises(callee);
            default -> instruction.op() != Op.UNSET;
        };
    }

    private boolean synchronises(Function builtIn) {
        Boolean known = synchronises.get(builtIn);
        if (known == null) {
            known = builtIn.blocks().stream()
                    .flatMap(block -> block.instructions().stream())
                    .anyMatch(instruction -> instruction.op() == Op.BARRIER
                            || instruction.op() == Op.FENCE
                            || (instruction.detail() instanceof Detail.Callee(Function callee)
                                    && synchronises(callee)));
            synchronises.put(builtIn, known);
        }
        return known;
    }

    /** The variable that a pointer is known to point into, at a constant offset if that is asked for. */
    static @Nullable Variable variableAt(Value pointer, boolean isFixed) {
        Value next = pointer;
        for (int i = 0; i < LONGEST_OFFSET_CHAIN; i++) {
            if (next instanceof Instruction step
                    && step.op() == Op.OFFSET
                    && (!isFixed || step.operand(1) instanceof Constant)) {
                next = step.operand(0);
            }
        }
        return next instanceof Address address ? address.variable() : null;
    }
}
