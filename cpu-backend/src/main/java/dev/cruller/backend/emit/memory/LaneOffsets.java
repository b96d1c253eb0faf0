package dev.cruller.backend.emit.memory;

import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.Shape;
import dev.cruller.backend.emit.value.EmittedValues;
import dev.cruller.backend.emit.value.Mask;
import dev.cruller.backend.emit.value.Parts;
import dev.cruller.backend.emit.value.ScalarArithmetic;
import dev.cruller.backend.emit.value.TermSum;
import dev.cruller.backend.emit.value.Vectors;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The offsets of one access in all lanes as 32-bit numbers, and what must hold for those to be right. */
final class LaneOffsets {
    /** Offsets are summed in 32 bits, so each of a few terms must stay below this. */
    private static final int GREATEST_TERM = 1 << 27;

    private static final int MOST_TERMS = 12;

    private final Vectors vectors;
    private final EmittedValues values;
    private final LaneSteps steps;
    private final List<Mask> laneTests = new ArrayList<>();
    private Expr scalarTest = Exprs.literal(1);
    private List<Expr> parts = List.of();

    LaneOffsets(Vectors vectors, EmittedValues values, LaneSteps steps) {
        this.vectors = vectors;
        this.values = values;
        this.steps = steps;
    }

    static boolean canSum(TermSum offset, EmittedValues values, int lanes) {
        for (TermSum.Term term : offset.terms()) {
            long stride = values.shape(term.value()).stride();
            if (!new Interval(term.scale(), term.scale()).within(-GREATEST_TERM, GREATEST_TERM)
                    || !new Interval(stride, stride).within(-GREATEST_TERM, GREATEST_TERM)
                    || Math.abs(stride * term.scale()) > GREATEST_TERM / lanes
                    || term.scale() == 0) {
                return false;
            }
        }
        return offset.terms().size() <= MOST_TERMS;
    }

    List<Expr> parts() {
        return parts;
    }

    /** An exact offset is one that surely fits an int, so that its terms may wrap. */
    void sum(Code code, TermSum offset, boolean exact) {
        Expr start = Exprs.literal(0L);
        long stride = 0;
        for (TermSum.Term term : offset.terms()) {
            Shape shape = values.shape(term.value());
            if (shape.isAffine()) {
                Expr first = values.scalar(term.value());
                start = Exprs.plus(start, term.at(first));
                stride += shape.stride() * term.scale();
                scalarTest = Exprs.and(scalarTest, steps.staysUnwrapped(term, first, shape.stride()));
            } else {
                addVarying(code, term, exact);
            }
        }
        if (!Exprs.isLiteral(start, 0)) {
            Expr wide = code.keep(start);
            Expr each = code.variable(vectors.broadcast(Type.I32, Exprs.toInt(wide)));
            add(code, _ -> each);
            Expr small = ScalarArithmetic.compare(
                    Op.LT_U,
                    Type.I64,
                    Exprs.plus(wide, Exprs.literal((long) GREATEST_TERM)),
                    Exprs.literal(2L * GREATEST_TERM));
            scalarTest = exact ? scalarTest : Exprs.and(scalarTest, small);
        }
        long apart = stride;
        if (apart != 0 || parts.isEmpty()) {
            add(code, i -> vectors.steps(Type.I32, i, apart));
        }
    }

    private void addVarying(Code code, TermSum.Term term, boolean exact) {
        Type type = term.value().type();
        List<Expr> own = values.parts(term.value());
        long greatest = GREATEST_TERM / Math.abs(term.scale());
        long least = term.widening() == TermSum.Widening.UNSIGNED ? 0 : -greatest;
        if (!exact && !values.range(term.value()).within(least, greatest)) {
            List<Expr> small = new ArrayList<>();
            for (Expr part : own) {
                Expr raised = least == 0
                        ? part
                        : vectors.binary(LaneOp.SUB, part, vectors.constant(new Constant(type, least)));
                small.add(vectors.compare(
                        LaneOp.ULE, type, raised, vectors.constant(new Constant(type, greatest - least))));
            }
            require(type.isWide() ? Mask.ofWide(vectors, code, small) : Mask.of(vectors, code, small::get));
        }
        List<Expr> ints = type.isWide() ? Parts.narrow(vectors, code, LaneOp.CAST, Type.I32, own) : own;
        add(code, i -> times(vectors, ints.get(i), (int) term.scale()));
    }

    private void add(Code code, IntFunction<Expr> term) {
        List<Expr> before = parts;
        parts = Parts.compute(
                code,
                vectors.parts(Type.I32),
                i -> before.isEmpty() ? term.apply(i) : vectors.binary(LaneOp.ADD, before.get(i), term.apply(i)));
    }

    void require(Mask holds) {
        laneTests.add(holds);
    }

    /** Whether all that must hold does, in the active lanes. */
    Expr test(Code code, @Nullable Mask active) {
        if (laneTests.isEmpty()) {
            return scalarTest;
        }
        Mask all = Mask.of(vectors, code, i -> {
            Expr holds = laneTests.getFirst().part(i);
            for (Mask other : laneTests.subList(1, laneTests.size())) {
                holds = vectors.logic(LaneOp.AND, holds, other.part(i));
            }
            return active == null ? holds : vectors.andNot(active.part(i), holds);
        });
        return Exprs.and(scalarTest, active == null ? all.all() : Exprs.compare(Opcode.IFEQ, all.any()));
    }

    static Expr times(Vectors vectors, Expr ints, int factor) {
        return factor == 1
                ? ints
                : Integer.bitCount(factor) == 1
                        ? vectors.binary(LaneOp.LSHL, ints, Exprs.literal(Integer.numberOfTrailingZeros(factor)))
                        : vectors.binary(LaneOp.MUL, ints, vectors.constant(Constant.i32(factor)));
    }
}
