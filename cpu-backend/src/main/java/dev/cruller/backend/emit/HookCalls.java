package dev.cruller.backend.emit;

import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.LaneByLane;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.backend.jvm.Local;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Emits the hooks that are not simply called wherever they stand. */
final class HookCalls {
    private final Emission emission;
    private final EmittedValues values;
    private final OneItem one;
    private final LaneByLane laneByLane;

    HookCalls(Emission emission, EmittedValues values, OneItem one, LaneByLane laneByLane) {
        this.emission = emission;
        this.values = values;
        this.one = one;
        this.laneByLane = laneByLane;
    }

    /** A question about an object that has one answer throughout a launch is asked outside all loops. */
    void askOnce(Code code, Instruction hook, Constant object) {
        String label = ((Detail.Hook) hook.detail()).label();
        Expr answer = Exprs.call(
                label, ConstantDescs.CD_int, emission.frame.monitor(), values.scalar(object), Exprs.literal(0));
        values.defineScalar(code, hook, emission.frame.invariant(label + object.bits(), answer));
    }

    void guarded(Code code, Instruction hook, @Nullable Mask mask) {
        if (emission.lanes == 1) {
            guardedForOne(code, hook);
        } else {
            guardedInLanes(code, hook, mask);
        }
    }

    private void guardedForOne(Code code, Instruction hook) {
        Local result = hook.type() == Type.VOID ? null : code.variable(ScalarArithmetic.literal(zero(hook)));
        Code body = code.when(values.condition(hook.operand(0)));
        List<Expr> inputs = new ArrayList<>();
        for (Value input : LaneByLane.inputs(hook)) {
            inputs.add(values.scalar(input));
        }
        List<Expr> given = one.emit(body, hook, inputs, Exprs.literal(0));
        if (result != null) {
            body.set(result, given.getFirst());
            values.defineScalar(code, hook, result);
        }
    }

    private void guardedInLanes(Code code, Instruction hook, @Nullable Mask mask) {
        Vectors vectors = emission.vectors;
        List<Expr> zeros = hook.type() == Type.VOID ? List.of() : values.parts(zero(hook));
        List<Local> result = new ArrayList<>();
        for (Expr part : zeros) {
            result.add(code.variable(part));
        }
        Value guard = hook.operand(0);
        Mask chosen = values.shape(guard).isUniform() ? null : both(code, mask, values.mask(code, guard));
        Code body = code.when(chosen == null ? values.condition(guard) : chosen.any());
        Map<Integer, List<Expr>> given =
                laneByLane.emit(body, hook, chosen == null ? mask : chosen, emission.frame, one::emit);
        for (int i = 0; i < result.size(); i++) {
            Expr part = Objects.requireNonNull(given.get(0)).get(i);
            body.set(
                    result.get(i),
                    chosen == null
                            ? part
                            : vectors.blend(hook.type(), chosen.partFor(hook.type(), i), part, zeros.get(i)));
        }
        if (!result.isEmpty()) {
            values.defineParts(code, hook, result);
        }
    }

    private Mask both(Code code, @Nullable Mask outer, Mask inner) {
        Vectors vectors = emission.vectors;
        return outer == null
                ? inner
                : Mask.of(vectors, code, i -> vectors.logic(LaneOp.AND, outer.part(i), inner.part(i)));
    }

    private static Constant zero(Instruction hook) {
        return Constant.zero(hook.type());
    }
}
