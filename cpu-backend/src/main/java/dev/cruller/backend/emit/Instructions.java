package dev.cruller.backend.emit;

import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.check.GuardedHook;
import dev.cruller.backend.check.MonitorHook;
import dev.cruller.backend.emit.memory.BoundsChecks;
import dev.cruller.backend.emit.memory.ItemAccess;
import dev.cruller.backend.emit.memory.VectorAccess;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.FrameAccess;
import dev.cruller.backend.emit.value.ItemPosition;
import dev.cruller.backend.emit.value.LaneByLane;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Spills;
import dev.cruller.backend.emit.value.VectorArithmetic;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Stmt;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Parameter;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Chooses how each instruction of a function is emitted. A null mask stands for all lanes. */
final class Instructions {
    private final Emission emission;
    private final FrameAccess frame;
    private final EmittedValues values;
    private final ItemPosition item;
    private final Spills spills;
    private final OneItem one;
    private final LaneByLane laneByLane;
    private final VectorAccess vectorAccess;
    private final VectorArithmetic arithmetic;
    private final HookCalls hooks;

    Instructions(Emission emission, EmittedValues values, ItemPosition item) {
        this.emission = emission;
        this.frame = emission.frame;
        this.values = values;
        this.item = item;
        BoundsChecks bounds = new BoundsChecks(emission.context, values, item);
        spills = new Spills(emission.context, values);
        ItemAccess itemAccess = new ItemAccess(frame, bounds, emission.lanes == 1);
        one = new OneItem(frame, itemAccess);
        laneByLane = new LaneByLane(emission.lanes, values, spills);
        vectorAccess = new VectorAccess(emission.context, values, bounds, itemAccess, laneByLane);
        hooks = new HookCalls(emission, values, one, laneByLane);
        arithmetic = new VectorArithmetic(emission.vectors, values);
    }

    /** Whether an instruction is cheap, and harmless even if no lane is active. */
    static boolean canSpeculate(Instruction instruction) {
        return VectorArithmetic.covers(instruction)
                || instruction.op() == Op.RANGE_INFO
                || instruction.op() == Op.ARGUMENT;
    }

    void emit(Code code, Instruction instruction, @Nullable Mask mask) {
        switch (instruction.op()) {
            case POINTER, PART -> {}
            case RANGE_INFO -> values.defineScalar(code, instruction, range((Detail.Range) instruction.detail()));
            case ARGUMENT ->
                values.defineScalar(
                        code,
                        instruction,
                        frame.argument(((Detail.Index) instruction.detail()).value(), instruction.type()));
            case SAVE -> save(code, (Detail.Slot) instruction.detail(), instruction.operand(0), mask);
            case RESTORE -> restore(code, (Detail.Slot) instruction.detail(), instruction);
            case CALL -> call(code, instruction, mask);
            case HOOK -> hook(code, instruction, mask);
            default -> compute(code, instruction, mask);
        }
    }

    private void hook(Code code, Instruction instruction, @Nullable Mask mask) {
        if (instruction.detail() instanceof GuardedHook) {
            hooks.guarded(code, instruction, mask);
        } else if (instruction.detail() instanceof MonitorHook hook
                && hook.isSteady()
                && instruction.operand(0) instanceof Constant object) {
            hooks.askOnce(code, instruction, object);
        } else {
            compute(code, instruction, mask);
        }
    }

    private void compute(Code code, Instruction instruction, @Nullable Mask mask) {
        if (values.shape(instruction).isAffine()) {
            List<Expr> inputs = new ArrayList<>();
            for (Value input : LaneByLane.inputs(instruction)) {
                boolean decides = instruction.op() == Op.SELECT && inputs.isEmpty();
                inputs.add(decides ? values.condition(input) : values.scalar(input));
            }
            List<Expr> computed = one.emit(code, instruction, inputs, Mask.firstLane(mask));
            values.results(instruction)
                    .forEach((index, result) -> values.defineScalar(code, result, computed.get(index)));
        } else if (VectorArithmetic.covers(instruction)) {
            arithmetic.emit(code, instruction);
        } else if (!(instruction.detail() instanceof Detail.Access) || !vectorAccess.tryEmit(code, instruction, mask)) {
            Map<Integer, List<Expr>> parts = laneByLane.emit(code, instruction, mask, frame, one::emit);
            values.results(instruction)
                    .forEach((index, result) ->
                            values.defineParts(code, result, Objects.requireNonNull(parts.get(index))));
        }
    }

    private Expr range(Detail.Range range) {
        Expr local = Exprs.toLong(item.localId().get(range.dimension()));
        return switch (range.property()) {
            case LOCAL_ID -> local;
            case GLOBAL_ID -> Exprs.plus(frame.range(range.property(), range.dimension()), local);
            default -> frame.range(range.property(), range.dimension());
        };
    }

    private void save(Code code, Detail.Slot slot, Value value, @Nullable Mask mask) {
        Type type = value.type();
        if (!slot.perItem() && values.shape(value).isAffine()) {
            code.add(frame.save(slot, type, values.scalar(value)));
        } else if (!slot.perItem()) {
            // A masked join puts even a value that the whole group shares in lanes.
            spills.put(code, value, 0, false);
            code.add(frame.save(slot, type, spills.lane(type, 0, Mask.firstLane(mask))));
        } else if (emission.lanes == 1) {
            code.add(Exprs.setElement(
                    frame.itemArray(type), frame.itemIndex(slot, type, item.slot()), values.scalar(value)));
        } else {
            spills.write(code, value, frame.itemArray(type), code.keep(frame.itemIndex(slot, type, item.slot())), mask);
        }
    }

    private void restore(Code code, Detail.Slot slot, Instruction value) {
        Type type = value.type();
        if (!slot.perItem()) {
            values.defineScalar(code, value, frame.saved(slot, type));
            return;
        }
        Expr index = code.keep(frame.itemIndex(slot, type, item.slot()));
        if (emission.lanes == 1) {
            values.defineScalar(code, value, Exprs.element(frame.itemArray(type), index));
        } else {
            values.defineParts(code, value, spills.read(code, type, frame.itemArray(type), index));
        }
    }

    /** Arguments, the mask and results all go through temporaries, numbered in that order and from zero. */
    private void call(Code code, Instruction instruction, @Nullable Mask mask) {
        List<Shape> shapes = new ArrayList<>();
        for (Value argument : instruction.operands()) {
            shapes.add(values.shape(argument));
        }
        Emission.Callee callee =
                emission.callee(((Detail.Callee) instruction.detail()).function(), shapes, mask != null);
        for (int i = 0; i < shapes.size(); i++) {
            spills.put(
                    code, instruction.operand(i), i, callee.parameters().get(i).isAffine());
        }
        if (callee.isMasked()) {
            Vectors vectors = emission.vectors;
            int start = frame.temporary(Type.I32, shapes.size());
            for (int i = 0; i < vectors.parts(Type.I32); i++) {
                Expr lanes = vectors.fromMask(Type.I32, mask == null ? vectors.constantMask(true) : mask.part(i));
                code.add(vectors.intoArray(
                        lanes, frame.scratch(Type.I32), Exprs.literal(start + i * vectors.width(Type.I32))));
            }
        }
        code.add(new Stmt.Call(callee.routine()));
        values.results(instruction).forEach((index, result) -> spills.take(code, result, index));
    }

    /** Starts a called function, and gives its mask. */
    @Nullable
    Mask receive(Code code, List<Parameter> parameters, boolean isMasked) {
        for (int i = 0; i < parameters.size(); i++) {
            spills.take(code, parameters.get(i), i);
        }
        if (!isMasked) {
            return null;
        }
        Expr start = Exprs.literal(frame.temporary(Type.I32, parameters.size()));
        return Mask.of(emission.vectors, code, part -> spills.read(Type.BOOL, frame.scratch(Type.I32), start, part));
    }

    void giveBack(Code code, List<Value> results) {
        for (int i = 0; i < results.size(); i++) {
            spills.put(code, results.get(i), i, emission.lanes == 1);
        }
    }
}
