package dev.cruller.backend.emit.value;

import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.JumpTarget;
import dev.cruller.backend.jvm.Local;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs an instruction that has no vector form in a loop over the active lanes. */
public final class LaneByLane {
    private final int lanes;
    private final EmittedValues values;
    private final Spills spills;

    public LaneByLane(int lanes, EmittedValues values, Spills spills) {
        this.lanes = lanes;
        this.values = values;
        this.spills = spills;
    }

    /** The operands but for a guard, with each pointer taken apart into its object and its offset. */
    public static List<Value> inputs(Instruction instruction) {
        List<Value> inputs = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            inputs.addAll(operand.type() == Type.POINTER ? ((Instruction) operand).operands() : List.of(operand));
        }
        return instruction.detail() instanceof Detail.Hook hook && hook.isGuarded()
                ? inputs.subList(1, inputs.size())
                : inputs;
    }

    /** Emits an instruction for one lane, given its {@link #inputs} there, and gives its results. */
    public interface OneLane {
        List<Expr> emit(Code code, Instruction instruction, List<Expr> inputs, Expr lane);
    }

    /** Gives the parts of each used result, by its index. */
    public Map<Integer, List<Expr>> emit(
            Code code, Instruction instruction, @Nullable Mask mask, FrameAccess frame, OneLane one) {
        Local lane = new Local(ConstantDescs.CD_int);
        Code body = new Code();
        List<Value> spilled = new ArrayList<>();
        List<Expr> inputs = spillInputs(code, body, instruction, lane, spilled);
        List<Expr> computed = one.emit(body, instruction, inputs, lane);
        Map<Integer, Instruction> results = values.results(instruction);
        results.forEach((index, result) ->
                body.add(spills.setLane(result.type(), spilled.size() + index, lane, computed.get(index))));
        loop(code, instruction.op().isArithmetic() ? null : mask, lane, body);
        Map<Integer, List<Expr>> parts = new TreeMap<>();
        results.forEach((index, result) -> {
            Expr start = Exprs.literal(frame.temporary(result.type(), spilled.size() + index));
            parts.put(index, spills.read(code, result.type(), frame.scratch(result.type()), start));
        });
        return parts;
    }

    /** What the body of a loop over the lanes does with the {@link #inputs} in one. */
    public interface Step {
        void emit(Code body, List<Expr> inputs, Expr lane);
    }

    public void forEachLane(Code code, Instruction instruction, @Nullable Mask mask, Step step) {
        Local lane = new Local(ConstantDescs.CD_int);
        Code body = new Code();
        step.emit(body, spillInputs(code, body, instruction, lane, new ArrayList<>()), lane);
        loop(code, mask, lane, body);
    }

    private List<Expr> spillInputs(Code code, Code body, Instruction instruction, Expr lane, List<Value> spilled) {
        List<Expr> inputs = new ArrayList<>();
        for (Value input : inputs(instruction)) {
            inputs.add(body.keep(
                    input.type() == Type.I64 ? wideInLane(input, lane, spilled) : inLane(input, lane, spilled)));
        }
        for (int i = 0; i < spilled.size(); i++) {
            spills.put(code, spilled.get(i), i, false);
        }
        return inputs;
    }

    private Expr wideInLane(Value value, Expr lane, List<Value> spilled) {
        Expr total = Exprs.literal(0L);
        for (TermSum.Term term : TermSum.of(value, values.function.divergence()).terms()) {
            total = Exprs.plus(total, term.at(inLane(term.value(), lane, spilled)));
        }
        return total;
    }

    private Expr inLane(Value value, Expr lane, List<Value> spilled) {
        Shape shape = values.shape(value);
        if (shape.isUniform()) {
            return values.scalar(value);
        }
        if (shape.isAffine()) {
            return Exprs.plus(
                    values.scalar(value),
                    Exprs.times(value.type().isWide() ? Exprs.toLong(lane) : lane, shape.stride()));
        }
        if (!spilled.contains(value)) {
            spilled.add(value);
        }
        return spills.lane(value.type(), spilled.indexOf(value), lane);
    }

    /** A mask is never empty here. */
    private void loop(Code code, @Nullable Mask mask, Local lane, Code body) {
        JumpTarget next = new JumpTarget();
        if (mask == null) {
            code.set(lane, Exprs.literal(0));
            Code loop = code.repeat(next);
            body.statements().forEach(loop::add);
            loop.set(lane, Exprs.plus(lane, Exprs.literal(1)));
            loop.when(Exprs.compare(Opcode.IF_ICMPLT, lane, Exprs.literal(lanes)))
                    .jump(next);
            return;
        }
        Local bits = code.variable(mask.bits());
        Code loop = code.repeat(next);
        loop.set(lane, Mask.lowestBit(bits));
        body.statements().forEach(loop::add);
        loop.set(bits, Exprs.apply(Opcode.LAND, bits, Exprs.plus(bits, Exprs.literal(-1L))));
        loop.when(ScalarArithmetic.compare(Op.NE, Type.I64, bits, Exprs.literal(0L)))
                .jump(next);
    }
}
