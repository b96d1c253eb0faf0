package dev.cruller.backend.opt;

import dev.cruller.backend.analysis.Interval;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import org.jspecify.annotations.Nullable;

/** Identities of operations on two integers or truth values. They leave a constant operand on the right. */
final class IntegerRules {
    private IntegerRules() {}

    static @Nullable Value simplify(FoldingBuilder out, Op op, Value a, Value b) {
        if (a instanceof Constant && commutes(op)) {
            return out.apply(op, b, a);
        }
        if (out.fixed.isSpecialised()
                && a.type() != Type.BOOL
                && a.type() != Type.POINTER
                && byOrder(out, op, a, b) instanceof Value decided) {
            return decided;
        }
        if (op.isComparison()) {
            return compare(out, op, a, b);
        }
        if (b instanceof Constant constant) {
            return a.type() == Type.BOOL ? logic(out, op, a, constant) : withConstant(out, op, a, constant.bits());
        }
        if (!a.equals(b)) {
            return null;
        }
        return switch (op) {
            case SUB, XOR -> Constant.zero(a.type());
            case AND, OR, MIN_S, MAX_S, MIN_U, MAX_U -> a;
            default -> null;
        };
    }

    /** Decides an operation whose one operand is surely below the other. */
    private static @Nullable Value byOrder(FoldingBuilder out, Op op, Value a, Value b) {
        boolean unsigned = op == Op.LT_U || op == Op.LE_U || op == Op.MIN_U || op == Op.MAX_U;
        if (!op.isComparison() && !unsigned && op != Op.MIN_S && op != Op.MAX_S) {
            return null;
        }
        Interval x = Interval.of(a, out.fixed.limits);
        Interval y = Interval.of(b, out.fixed.limits);
        if (unsigned && (x.low() < 0 || y.low() < 0)) {
            return null;
        }
        return switch (op) {
            case EQ, NE -> x.high() < y.low() || y.high() < x.low() ? Constant.bool(op == Op.NE) : null;
            case LT_S, LT_U -> x.high() < y.low() ? Constant.TRUE : y.high() <= x.low() ? Constant.FALSE : null;
            case LE_S, LE_U -> x.high() <= y.low() ? Constant.TRUE : y.high() < x.low() ? Constant.FALSE : null;
            case MIN_S, MIN_U -> x.high() <= y.low() ? a : y.high() <= x.low() ? b : null;
            default -> x.high() <= y.low() ? b : y.high() <= x.low() ? a : null;
        };
    }

    private static boolean commutes(Op op) {
        return switch (op) {
            case ADD, MUL, AND, OR, XOR, MIN_S, MAX_S, MIN_U, MAX_U, EQ, NE -> true;
            default -> false;
        };
    }

    /** C turns truth values into numbers and back; this takes the short way. */
    private static @Nullable Value compare(FoldingBuilder out, Op op, Value a, Value b) {
        if (!(b instanceof Constant) || !(a instanceof Instruction source)) {
            return null;
        }
        if (source.op() == Op.SELECT
                && source.operand(1) instanceof Constant
                && source.operand(2) instanceof Constant) {
            return out.apply(
                    Op.SELECT,
                    source.operand(0),
                    out.apply(op, source.operand(1), b),
                    out.apply(op, source.operand(2), b));
        }
        return null;
    }

    private static @Nullable Value logic(FoldingBuilder out, Op op, Value a, Constant b) {
        boolean set = b.bits() != 0;
        if (op != Op.XOR) {
            return set == (op == Op.AND) ? a : b;
        }
        if (!set) {
            return a;
        }
        if (!(a instanceof Instruction source)) {
            return null;
        }
        return switch (source.op()) {
            case XOR -> source.operand(1) instanceof Constant ? source.operand(0) : null;
            case EQ -> reversed(out, Op.NE, source);
            case NE -> reversed(out, Op.EQ, source);
            case LT_S -> reversed(out, Op.LE_S, source);
            case LE_S -> reversed(out, Op.LT_S, source);
            case LT_U -> reversed(out, Op.LE_U, source);
            case LE_U -> reversed(out, Op.LT_U, source);
            default -> null;
        };
    }

    private static Value reversed(FoldingBuilder out, Op op, Instruction comparison) {
        return out.apply(op, comparison.operand(1), comparison.operand(0));
    }

    private static @Nullable Value withConstant(FoldingBuilder out, Op op, Value a, long b) {
        Type type = a.type();
        int width = type.isWide() ? 64 : 32;
        boolean power = b > 0 && Long.bitCount(b) == 1;
        Constant exponent = new Constant(type, Long.numberOfTrailingZeros(b));
        if (FoldingBuilder.madeBy(op, a) instanceof Instruction inner
                && inner.operand(1) instanceof Constant first
                && commutes(op)) {
            return out.apply(op, inner.operand(0), out.apply(op, first, new Constant(type, b)));
        }
        return switch (op) {
            case ADD, XOR -> b == 0 ? a : null;
            case SUB -> out.apply(Op.ADD, a, new Constant(type, -b));
            case MUL -> b == 0 ? Constant.zero(type) : power ? out.apply(Op.SHL, a, exponent) : null;
            case OR -> b == 0 ? a : b == -1 ? new Constant(type, b) : null;
            case AND ->
                b == 0 ? Constant.zero(type) : b == -1 || ((b & (b + 1)) == 0 && isWithin(out, a, 0, b)) ? a : null;
            case DIV_U -> power ? out.apply(Op.SHR_U, a, exponent) : null;
            case REM_U -> power ? out.apply(Op.AND, a, new Constant(type, b - 1)) : null;
            case DIV_S -> power ? out.apply(Op.SHR_S, towardZero(out, a, b), exponent) : null;
            case REM_S ->
                power ? out.apply(Op.SUB, a, out.apply(Op.AND, towardZero(out, a, b), new Constant(type, -b))) : null;
            case SHL, SHR_S, SHR_U, ROTATE_LEFT ->
                b < 0 || b >= width
                        ? out.apply(op, a, new Constant(type, b & (width - 1)))
                        : shift(out, op, a, b, width);
            default -> null;
        };
    }

    private static @Nullable Value shift(FoldingBuilder out, Op op, Value a, long count, int width) {
        if (count == 0) {
            return a;
        }
        long limit = 1L << (width - count - 1);
        return op == Op.SHR_S
                        && FoldingBuilder.madeBy(Op.SHL, a) instanceof Instruction up
                        && up.operand(1).equals(new Constant(a.type(), count))
                        && isWithin(out, up.operand(0), -limit, limit - 1)
                ? up.operand(0)
                : null;
    }

    /** Biases a negative dividend, so that dropping its low bits rounds toward zero. */
    private static Value towardZero(FoldingBuilder out, Value a, long divisor) {
        if (isWithin(out, a, 0, Long.MAX_VALUE)) {
            return a;
        }
        Value sign = out.apply(Op.SHR_S, a, new Constant(a.type(), -1));
        return out.apply(Op.ADD, a, out.apply(Op.AND, sign, new Constant(a.type(), divisor - 1)));
    }

    private static boolean isWithin(FoldingBuilder out, Value value, long least, long greatest) {
        return Interval.of(value, out.fixed.limits).within(least, greatest);
    }
}
