package dev.cruller.spirv.lower;

import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Edge;
import dev.cruller.ir.Function;
import dev.cruller.ir.Location;
import dev.cruller.ir.Op;
import dev.cruller.ir.Terminator;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.ir.Variable;
import dev.cruller.ir.text.Dominance;
import dev.cruller.spirv.read.InstructionSet;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvFunction;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.restore.BlockOrder;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lowers the blocks of one function, and the ways between them. */
final class FlowLowering {
    private final SpirvFunction source;
    private final Function function;
    private final BodyBuilder out;
    private final Map<Integer, SourceBlock> blocks = new LinkedHashMap<>();

    /** A block of the module. Its phis become the parameters of the IR block with which it starts. */
    private static final class SourceBlock {
        final SpirvInstruction label;
        final List<SpirvInstruction> instructions = new ArrayList<>();
        /** For each phi, the operand that holds its value, by the label that control comes from. */
        final Map<SpirvInstruction, Map<Integer, Integer>> phis = new LinkedHashMap<>();

        @Nullable
        Block start;

        SourceBlock(SpirvInstruction label) {
            this.label = label;
        }

        SpirvInstruction last() {
            return instructions.isEmpty() ? label : instructions.getLast();
        }
    }

    FlowLowering(ModuleLowering unit, SpirvFunction source, Function function, boolean isUnoptimised) {
        this.source = source;
        this.function = function;
        this.out = new BodyBuilder(unit, function, source.declaration(), isUnoptimised);
    }

    void run() {
        split();
        SourceBlock first = blocks.values().iterator().next();
        if (!first.phis.isEmpty()) {
            throw first.label.error("the first block of a function cannot have a phi");
        }
        out.at(function.location());
        new CallLowering(out).receive(source, function.entry().parameters());
        function.entry().setTerminator(new Terminator.Jump(new Edge(start(first)), Location.NONE));
        // Compilers do not always put a block after those that dominate it.
        BlockOrder.of(first, this::successors).forEach(this::lower);
        out.unit().variables().chain(source);
        Dominance dominance = new Dominance(function, BlockOrder.of(function));
        for (BodyBuilder.DistantUse use : out.distantUses()) {
            if (!dominance.dominates(use.defined(), use.used())) {
                throw use.user().error(SpirvInstruction.spell(use.id()) + " is not defined on every path to it");
            }
        }
    }

    private void split() {
        SourceBlock block = new SourceBlock(source.body().getFirst());
        for (SpirvInstruction instruction : source.body()) {
            if (instruction.opcode() == Opcode.LABEL) {
                block = new SourceBlock(instruction);
                blocks.put(instruction.id(), block);
            } else if (instruction.opcode() == Opcode.PHI) {
                Map<Integer, Integer> operands = new HashMap<>();
                for (int i = 0; i < instruction.count(); i += 2) {
                    operands.put(instruction.word(i + 1), i);
                }
                block.phis.put(instruction, operands);
            } else if (!isNote(instruction)) {
                block.instructions.add(instruction);
            }
        }
    }

    private boolean isNote(SpirvInstruction instruction) {
        return switch (instruction.opcode().family()) {
            case IGNORED, LINE -> true;
            case EXTENDED ->
                out.unit().module().setOf(instruction) != InstructionSet.OPENCL_STD && declaredBy(instruction) == 0;
            default -> false;
        };
    }

    /** Unoptimised code does not mark where a variable in a loop starts a new life, but its debug information does. */
    private int declaredBy(SpirvInstruction instruction) {
        return out.isUnoptimised() ? out.unit().variables().declared().declaredBy(instruction) : 0;
    }

    private List<SourceBlock> successors(SourceBlock block) {
        SpirvInstruction end = block.last();
        List<SourceBlock> targets = new ArrayList<>();
        switch (end.opcode()) {
            case BRANCH -> targets.add(target(end, 0));
            case BRANCH_CONDITIONAL -> targets.addAll(List.of(target(end, 1), target(end, 2)));
            case SWITCH -> {
                targets.add(target(end, 1));
                int step = caseWords(end);
                for (int i = 2; i < end.count(); i += step) {
                    targets.add(target(end, i + step - 1));
                }
            }
            case RETURN, RETURN_VALUE, UNREACHABLE -> {}
            default -> throw end.error("its block ends without a branch or a return");
        }
        return targets;
    }

    /** A case is a literal as wide as the selector, and a label. */
    private int caseWords(SpirvInstruction choice) {
        return out.unit().module().find(choice.word(0)) instanceof SpirvInstruction selector
                        && selector.hasType()
                        && out.unit().types().of(selector).size() == Long.BYTES
                ? 3
                : 2;
    }

    private SourceBlock target(SpirvInstruction branch, int operand) {
        SourceBlock target = blocks.get(branch.word(operand));
        if (target == null) {
            throw branch.error(SpirvInstruction.spell(branch.word(operand)) + " is not a block of this function");
        }
        return target;
    }

    private Block start(SourceBlock block) {
        if (block.start == null) {
            Block start = function.addBlock();
            for (SpirvInstruction phi : block.phis.keySet()) {
                SpirvType type = out.unit().types().of(phi);
                out.unit().spend(phi, type.scalarCount());
                type.scalars().forEach(kind -> start.addParameter(kind.type()));
            }
            block.start = start;
        }
        return block.start;
    }

    private void lower(SourceBlock block) {
        out.moveTo(start(block));
        int next = 0;
        for (SpirvInstruction phi : block.phis.keySet()) {
            int count = (int) out.unit().types().of(phi).scalarCount();
            out.define(phi, start(block).parameters().subList(next, next + count));
            next += count;
        }
        Location line = Location.NONE;
        for (SpirvInstruction instruction : block.instructions) {
            if (declaredBy(instruction) != 0) {
                out.turnTo(instruction);
                new MemoryLowering(out)
                        .startLife(out.value(declaredBy(instruction)).only());
                continue;
            }
            out.at(out.unit().places().of(instruction));
            if (out.location().isKnown() && out.location().line() != line.line() && startsStatement(instruction)) {
                line = out.location();
                Variable inSight = out.unit().variables().inSight(instruction);
                out.emit(Op.STATEMENT, Type.VOID, inSight == null ? Detail.NONE : new Detail.InSight(inSight));
            }
            if (instruction == block.last()) {
                end(block);
            } else {
                out.lower(instruction);
            }
        }
    }

    /** Keeping a parameter in its variable comes before the first statement. */
    private boolean startsStatement(SpirvInstruction instruction) {
        boolean keepsParameter = instruction.opcode() == Opcode.STORE
                && out.unit().module().find(instruction.word(1)) instanceof SpirvInstruction stored
                && stored.opcode() == Opcode.FUNCTION_PARAMETER
                && out.isUnoptimised();
        return !keepsParameter && instruction.opcode() != Opcode.VARIABLE && instruction.opcode() != Opcode.BRANCH;
    }

    private void end(SourceBlock block) {
        out.turnTo(block.last());
        switch (out.opcode()) {
            case BRANCH -> out.jump(edge(block, 0));
            case BRANCH_CONDITIONAL ->
                out.branch(out.operand(0, Numeric.BOOL).getFirst(), edge(block, 1), edge(block, 2));
            case SWITCH -> choose(block);
            case UNREACHABLE -> out.trap();
            default -> new CallLowering(out).leave(source);
        }
    }

    private void choose(SourceBlock block) {
        SpirvInstruction choice = block.last();
        TypedValue<Numeric> selector = out.number(0, ScalarKind::isInteger);
        int step = caseWords(choice);
        for (int i = 2; i < choice.count(); i += step) {
            Value wanted = out.narrow(
                    Constant.i64(choice.literal(i, step == 3)), selector.type().kind());
            Block rest = out.newBlock();
            out.branch(out.apply(Op.EQ, selector.only(), wanted), edge(block, i + step - 1), new Edge(rest));
            out.moveTo(rest);
        }
        out.jump(edge(block, 1));
    }

    private Edge edge(SourceBlock from, int operand) {
        SourceBlock target = target(from.last(), operand);
        List<Value> arguments = new ArrayList<>();
        target.phis.forEach((phi, operands) -> {
            Integer index = operands.get(from.label.id());
            if (index == null) {
                throw phi.error("it has no value for the block " + SpirvInstruction.spell(from.label.id()));
            }
            out.turnTo(phi);
            arguments.addAll(out.operand(index, out.resultType()));
        });
        out.turnTo(from.last());
        return new Edge(start(target), arguments);
    }
}
