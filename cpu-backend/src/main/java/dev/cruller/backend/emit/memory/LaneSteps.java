package dev.cruller.backend.emit.memory;

import dev.cruller.backend.emit.value.EmitContext;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.Spills;
import dev.cruller.backend.emit.value.TermSum;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.lang.classfile.Opcode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tests that the terms of an offset step evenly from lane to lane. */
final class LaneSteps {
    private final EmitContext context;
    private final Vectors vectors;
    private final EmittedValues values;

    LaneSteps(EmitContext context, EmittedValues values) {
        this.context = context;
        this.vectors = context.vectors();
        this.values = values;
    }

    Expr firstLane(Code code, Value value) {
        return values.shape(value).isAffine()
                ? values.scalar(value)
                : code.variable(vectors.firstLane(values.parts(value).getFirst()));
    }

    Expr firstActiveLane(Code code, Value value, @Nullable Mask mask) {
        if (mask == null || values.shape(value).isAffine()) {
            return firstLane(code, value);
        }
        Spills spills = new Spills(context, values);
        spills.put(code, value, 0, false);
        return code.variable(spills.lane(value.type(), 0, Mask.firstLane(mask)));
    }

    /** Whether all active lanes of a uniform or varying value hold this number. */
    Expr isEverywhere(Code code, Value value, Expr number, @Nullable Mask mask) {
        if (values.shape(value).isUniform()) {
            return Exprs.literal(1);
        }
        Type type = value.type();
        List<Expr> parts = values.parts(value);
        Expr expected = code.variable(vectors.broadcast(type, number));
        Expr strays = null;
        for (int i = 0; i < parts.size(); i++) {
            Expr differs = vectors.compare(LaneOp.NE, type, parts.get(i), expected);
            differs = mask == null ? differs : vectors.logic(LaneOp.AND, differs, mask.partFor(type, i));
            strays = strays == null ? differs : vectors.logic(LaneOp.OR, strays, differs);
        }
        return Exprs.compare(Opcode.IFEQ, vectors.test(LaneOp.ANY_TRUE, Objects.requireNonNull(strays)));
    }

    /** Whether a term has this stride, also once it is widened. */
    Expr stepsBy(Code code, TermSum.Term term, Expr first, long stride) {
        Expr unwrapped = staysUnwrapped(term, first, stride);
        if (values.shape(term.value()).isAffine()) {
            return unwrapped;
        }
        Type type = term.value().type();
        List<Expr> parts = values.parts(term.value());
        Expr start = code.variable(vectors.broadcast(type, first));
        Expr even = null;
        for (int i = 0; i < parts.size(); i++) {
            Expr expected = stride == 0 ? start : vectors.binary(LaneOp.ADD, start, vectors.steps(type, i, stride));
            Expr equal = vectors.compare(LaneOp.EQ, type, parts.get(i), expected);
            even = even == null ? equal : vectors.logic(LaneOp.AND, even, equal);
        }
        return Exprs.and(vectors.test(LaneOp.ALL_TRUE, Objects.requireNonNull(even)), unwrapped);
    }

    /** Widening keeps the lanes evenly spaced only if the 32-bit value does not wrap between the first and the last. */
    Expr staysUnwrapped(TermSum.Term term, Expr first, long stride) {
        int span = (int) stride * (context.lanes() - 1);
        boolean signed = term.widening() == TermSum.Widening.SIGNED;
        if (term.widening() == TermSum.Widening.NONE
                || span == 0
                || values.range(term.value())
                        .within(
                                signed ? Integer.MIN_VALUE + Math.abs(span) + 1L : 0,
                                Integer.MAX_VALUE - Math.abs(span) - 1L)) {
            return Exprs.literal(1);
        }
        Op op = signed ? Op.LE_S : Op.LE_U;
        return span > 0
                ? ScalarArithmetic.compare(op, Type.I32, first, Exprs.literal((signed ? Integer.MAX_VALUE : -1) - span))
                : ScalarArithmetic.compare(op, Type.I32, Exprs.literal((signed ? Integer.MIN_VALUE : 0) - span), first);
    }
}
