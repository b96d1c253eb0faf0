package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** An offset in bytes as a constant plus a sum of scaled values. Two that have equal terms lie a fixed distance apart. */
final class LinearOffset {
    private static final int MOST_STEPS = 48;

    /** An int among the keys counts as signed. */
    private final Map<Value, Long> terms = new HashMap<>();

    private final IdLimits limits;
    private long constant;
    private int steps;

    /** Takes whether the offset is into a private object, which is always far shorter than an int can count. */
    LinearOffset(Value offset, IdLimits limits, boolean isPrivate) {
        this.limits = limits;
        if (!(isPrivate && takeIndex(offset))) {
            add(offset, 1);
        }
    }

    /** An index such as {@code i + 3} may wrap, but then it is far outside the object, as the true sum is. */
    private boolean takeIndex(Value offset) {
        Step field = Step.of(offset, Op.ADD);
        Step size = Step.of(field.rest(), Op.SHL);
        if (size.by() < 0
                || size.by() > 8
                || !(FoldingBuilder.madeBy(Op.EXTEND_S, size.rest()) instanceof Instruction wide)) {
            return false;
        }
        Step index = Step.of(wide.operand(0), Op.ADD);
        terms.put(index.rest(), 1L << size.by());
        constant = field.by() + (index.by() << size.by());
        return true;
    }

    /** A value as a small constant that an operation applies to the rest. */
    private record Step(Value rest, long by) {
        static Step of(Value value, Op op) {
            return FoldingBuilder.madeBy(op, value) instanceof Instruction source
                            && source.operand(1) instanceof Constant by
                            && by.bits() == (short) by.bits()
                    ? new Step(source.operand(0), by.bits())
                    : new Step(value, 0);
        }
    }

    Map<Value, Long> terms() {
        return terms;
    }

    long constant() {
        return constant;
    }

    private void add(Value value, long scale) {
        if (value instanceof Constant known) {
            constant += known.bits() * scale;
        } else if (!(value instanceof Instruction source && ++steps <= MOST_STEPS && takeApart(source, scale))) {
            terms.merge(value, scale, Long::sum);
        }
    }

    private boolean takeApart(Instruction source, long scale) {
        if (!source.op().isArithmetic()
                || (source.type() == Type.I32 && !Interval.of(source, limits).isNarrowerThanInt())) {
            return false;
        }
        Op op = source.op();
        Value first = source.operand(0);
        Value last = source.operand(source.operandCount() - 1);
        if (op == Op.ADD || op == Op.SUB) {
            add(first, scale);
            add(last, op == Op.ADD ? scale : -scale);
        } else if ((op == Op.MUL || op == Op.SHL) && last instanceof Constant factor) {
            add(
                    first,
                    op == Op.MUL
                            ? scale * factor.bits()
                            : scale << (factor.bits() & (source.type().isWide() ? 63 : 31)));
        } else if (op == Op.EXTEND_S
                || (op == Op.EXTEND_U && Interval.of(first, limits).low() >= 0)) {
            add(first, scale);
        } else {
            return false;
        }
        return true;
    }
}
