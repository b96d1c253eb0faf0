package dev.cruller.backend.emit;

import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.List;
import java.util.Objects;

/** Tests that the terms of an offset step evenly from lane to lane. */
final class LaneSteps {
    private final Emission emission;
    private final Vectors vectors;
    private final Values values;

    LaneSteps(Emission emission, Values values) {
        this.emission = emission;
        this.vectors = emission.vectors;
        this.values = values;
    }

    Expr firstLane(Code code, Value value) {
        return values.shape(value).isAffine()
                ? values.scalar(value)
                : code.variable(
                        Vectors.firstLane(value.type(), values.parts(value).getFirst()));
    }

    /** Whether a term has this stride, also once it is widened. */
    Expr stepsBy(Code code, Sum.Term term, Expr first, long stride) {
        Expr unwrapped = staysUnwrapped(term, first, stride);
        if (values.shape(term.value()).isAffine()) {
            return unwrapped;
        }
        Type type = term.value().type();
        List<Expr> parts = values.parts(term.value());
        Expr start = code.variable(vectors.broadcast(type, first));
        Expr even = null;
        for (int i = 0; i < parts.size(); i++) {
            Expr expected = stride == 0 ? start : Vectors.binary("ADD", start, vectors.steps(type, i, stride));
            Expr equal = vectors.compare("EQ", type, parts.get(i), expected);
            even = even == null ? equal : Vectors.logic("and", even, equal);
        }
        return Exprs.and(Vectors.test("allTrue", Objects.requireNonNull(even)), unwrapped);
    }

    /** Widening keeps the lanes evenly spaced only if the 32-bit value does not wrap between the first and the last. */
    Expr staysUnwrapped(Sum.Term term, Expr first, long stride) {
        int span = (int) stride * (emission.lanes - 1);
        boolean signed = term.widening() == Sum.Widening.SIGNED;
        if (term.widening() == Sum.Widening.NONE
                || span == 0
                || values.range(term.value())
                        .within(
                                signed ? Integer.MIN_VALUE + Math.abs(span) + 1L : 0,
                                Integer.MAX_VALUE - Math.abs(span) - 1L)) {
            return Exprs.literal(1);
        }
        Op op = signed ? Op.LE_S : Op.LE_U;
        return span > 0
                ? Scalars.compare(op, Type.I32, first, Exprs.literal((signed ? Integer.MAX_VALUE : -1) - span))
                : Scalars.compare(op, Type.I32, Exprs.literal((signed ? Integer.MIN_VALUE : 0) - span), first);
    }
}
