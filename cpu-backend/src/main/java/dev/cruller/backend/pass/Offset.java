package dev.cruller.backend.pass;

import dev.cruller.backend.flow.Interval;
import dev.cruller.backend.flow.Limits;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** An offset in bytes as a constant plus a sum of scaled values. Two that have equal terms lie a fixed distance apart. */
final class Offset {
    private static final int MOST_STEPS = 48;

    /** An int among the keys counts as signed. */
    private final Map<Value, Long> terms = new HashMap<>();

    private final Limits limits;
    private long constant;
    private int steps;

    Offset(Value offset, Limits limits) {
        this.limits = limits;
        add(offset, 1);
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
