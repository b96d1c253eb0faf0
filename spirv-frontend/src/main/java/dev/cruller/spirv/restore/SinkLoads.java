package dev.cruller.spirv.restore;

import dev.cruller.ir.Block;
import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Moves the loads that an optimiser may have hoisted to where their values are needed. A fixed place in a variable can
 * always be read, so LLVM reads it ahead of the condition that guards it, in work-items for which that would be a race.
 */
public final class SinkLoads {
    private static final int MOST_LOADS = 128;
    private static final int MOST_BLOCKS = 4096;
    /** How many instructions are made again for one use. */
    private static final int MOST_REPEATED = 24;

    private final Function function;
    private final List<Instruction> loads = new ArrayList<>();
    /** Those loads and what is computed from them, each with the number of instructions that lead to it. */
    private final Map<Value, Integer> early = new LinkedHashMap<>();
    /** The parts of each early value that has several. They stay with it, in its block. */
    private final Map<Value, List<Instruction>> parts = new HashMap<>();

    private SinkLoads(Function function) {
        this.function = function;
    }

    public static void run(Function function) {
        if (function.blocks().size() <= MOST_BLOCKS) {
            new SinkLoads(function).sink();
        }
    }

    private void sink() {
        List<Block> order = BlockOrder.of(function);
        order.forEach(block -> block.instructions().forEach(this::noteIfEarly));
        if (!loads.isEmpty()) {
            ValidLoads validity = new ValidLoads(order, loads);
            order.forEach(block -> repeatAtUses(block, validity));
            dropUnused();
        }
    }

    /** The condition and the two results of a select, or of an and or an or that stands for one; otherwise nothing. */
    private List<Value> asChoice(Instruction instruction) {
        if (instruction.op() == Op.SELECT) {
            return instruction.operands();
        }
        if (instruction.type() != Type.BOOL || (instruction.op() != Op.AND && instruction.op() != Op.OR)) {
            return List.of();
        }
        int guard = isEarly(instruction.operand(0)) ? 1 : 0;
        Value guarded = instruction.operand(1 - guard);
        return instruction.op() == Op.AND
                ? List.of(instruction.operand(guard), guarded, Constant.FALSE)
                : List.of(instruction.operand(guard), Constant.TRUE, guarded);
    }

    private boolean isEarly(Value value) {
        return early.containsKey(value);
    }

    private void noteIfEarly(Instruction instruction) {
        if (instruction.op() == Op.PART) {
            if (early.get(instruction.operand(0)) instanceof Integer before) {
                early.put(instruction, before);
                parts.computeIfAbsent(instruction.operand(0), _ -> new ArrayList<>())
                        .add(instruction);
            }
        } else if (instruction.op().isPure()) {
            int before = instruction.operands().stream()
                    .mapToInt(operand -> early.getOrDefault(operand, 0))
                    .sum();
            if (before > 0 && before < MOST_REPEATED) {
                early.put(instruction, before + 1);
            }
        } else if (instruction.op() == Op.LOAD
                && !((Detail.Access) instruction.detail()).isVolatile()
                && ValidLoads.variableAt(instruction.operand(0), true) instanceof Variable variable
                && (variable.space() == Space.LOCAL || variable.space() == Space.GLOBAL)
                && loads.size() < MOST_LOADS) {
            loads.add(instruction);
            early.put(instruction, 1);
        }
    }

    private void repeatAtUses(Block block, ValidLoads validity) {
        Terminator end = block.terminator();
        Repetition here = new Repetition(new Builder(block), validity.atEntry(block));
        for (Instruction instruction : OperandWalk.takeInstructions(block)) {
            if (!isEarly(instruction)) {
                instruction.replaceOperands(here::of);
            }
            here.out.block().adopt(instruction);
            validity.pass(instruction, here.valid);
        }
        Terminator same =
                switch (end) {
                    case Terminator.Jump jump -> new Terminator.Jump(here.along(jump.edge()), end.location());
                    case Terminator.Branch(Value condition, Edge ifTrue, Edge ifFalse, Location location) ->
                        new Terminator.Branch(here.of(condition), here.along(ifTrue), here.along(ifFalse), location);
                    case Terminator.Return leave ->
                        new Terminator.Return(
                                leave.values().stream().map(here::of).toList(), end.location());
                    case Terminator.Trap _ -> end;
                };
        here.out.block().setTerminator(same);
    }

    /** Computes early values again at the end of a block. A choice becomes a branch, so that each arm computes its own. */
    private final class Repetition {
        final Builder out;
        final BitSet valid;
        private final Map<Value, Value> made = new HashMap<>();

        Repetition(Builder out, BitSet valid) {
            this.out = out;
            this.valid = valid;
        }

        /** Gives an edge that carries an early value a block in which to compute it. */
        Edge along(Edge edge) {
            if (edge.arguments().stream().noneMatch(SinkLoads.this::isEarly)) {
                return edge;
            }
            Block between = function.addBlock();
            Repetition there = new Repetition(new Builder(between), valid);
            there.out.jump(new Edge(
                    edge.target(), edge.arguments().stream().map(there::of).toList()));
            return new Edge(between);
        }

        Value of(Value value) {
            if (!isEarly(value)) {
                return value;
            }
            if (!made.containsKey(value)) {
                Instruction original = (Instruction) value;
                Instruction whole = original.op() == Op.PART ? (Instruction) original.operand(0) : original;
                Value copy = repeat(whole);
                made.put(whole, copy);
                for (Instruction part : parts.getOrDefault(whole, List.of())) {
                    made.put(part, copy == whole ? part : copy(part, copy));
                }
            }
            return Objects.requireNonNull(made.get(value));
        }

        private Value repeat(Instruction original) {
            if (original.op() == Op.LOAD && (original.block() == out.block() || !valid.get(loads.indexOf(original)))) {
                return original;
            }
            List<Value> choice = asChoice(original);
            if (!choice.isEmpty() && (isEarly(choice.get(1)) || isEarly(choice.get(2)))) {
                Block join = function.addBlock();
                out.branch(
                        of(choice.get(0)), along(new Edge(join, choice.get(1))), along(new Edge(join, choice.get(2))));
                out.moveTo(join);
                return join.addParameter(original.type());
            }
            return copy(original, original.operands().stream().map(this::of).toArray(Value[]::new));
        }

        private Value copy(Instruction original, Value... operands) {
            return out.block().append(original.op(), original.type(), original.detail(), original.location(), operands);
        }
    }

    private void dropUnused() {
        Set<Value> needed = new HashSet<>();
        for (Block block : function.blocks()) {
            block.instructions().stream()
                    .filter(user -> !isEarly(user))
                    .forEach(user -> needed.addAll(user.operands()));
            OperandWalk.replaceInTerminator(block, operand -> {
                needed.add(operand);
                return operand;
            });
        }
        for (Value value : new ArrayList<>(early.keySet()).reversed()) {
            if (needed.contains(value)) {
                needed.addAll(((Instruction) value).operands());
            }
        }
        function.blocks()
                .forEach(block -> block.instructions().removeIf(each -> isEarly(each) && !needed.contains(each)));
    }
}
