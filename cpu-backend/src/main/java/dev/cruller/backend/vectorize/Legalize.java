package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Divergence;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.analysis.Interval;
import dev.cruller.backend.analysis.StrideGuesses;
import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.backend.ssa.Replacements;
import dev.cruller.ir.Block;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a function for lanes. It narrows 64-bit operations whose values are small, and rewrites those that
 * processors have no vector instruction for in terms of others. Every rewrite keeps the bits.
 */
final class Legalize {

    private final Divergence divergence;
    private final IdLimits limits;
    private final StrideGuesses guesses;
    private final FoldingBuilder out;
    private final LaneConversions conversions;

    private Legalize(PreparedFunction function, StrideGuesses guesses) {
        this.divergence = function.divergence();
        this.limits = function.limits();
        this.guesses = guesses;
        this.out = new FoldingBuilder(function.graph().order().getFirst());
        conversions = new LaneConversions(out);
    }

    /** Works in place, and keeps the guesses up to date. */
    static void run(PreparedFunction function, StrideGuesses guesses) {
        Legalize pass = new Legalize(function, guesses);
        List<Block> blocks = function.graph().order();
        Replacements replacements = new Replacements(blocks.getFirst().function());
        for (Block block : blocks) {
            pass.rewrite(block, replacements);
        }
        replacements.applyTo(blocks);
    }

    private void rewrite(Block block, Replacements replacements) {
        List<Instruction> old = new ArrayList<>(block.instructions());
        block.instructions().clear();
        out.moveTo(block);
        for (Instruction instruction : old) {
            boolean inLanes = instruction.op().isArithmetic() && !divergence.isUniform(instruction);
            int uniformOperand = !inLanes || !instruction.op().isComparison()
                    ? -1
                    : divergence.isUniform(instruction.operand(0))
                            ? 0
                            : divergence.isUniform(instruction.operand(1)) ? 1 : -1;
            instruction.replaceOperands(replacements);
            block.adopt(instruction);
            if (inLanes) {
                out.at(instruction.location());
                Value legal = legal(instruction, uniformOperand);
                guesses.inherit(legal, instruction);
                replacements.put(instruction, legal);
            }
        }
    }

    private Value legal(Instruction instruction, int uniformOperand) {
        Op op = instruction.op();
        Value[] operands = instruction.operands().toArray(new Value[0]);
        if (operands[0].type() == Type.I64 && !divergence.shape(instruction).isAffine()) {
            Value narrow = op.isComparison() ? compareNarrow(op, operands, uniformOperand) : narrow(instruction);
            if (narrow != null) {
                return narrow;
            }
        }
        return expand(op, instruction.type(), operands);
    }

    private @Nullable Value narrow(Instruction instruction) {
        Op op = instruction.op();
        Value a = instruction.operand(0);
        Value b = instruction.operand(instruction.operandCount() - 1);
        boolean natural =
                interval(a).within(0, Integer.MAX_VALUE) && interval(b).within(0, Integer.MAX_VALUE);
        if (op == Op.INT_TO_FLOAT_S || op == Op.INT_TO_FLOAT_U) {
            return natural || (op == Op.INT_TO_FLOAT_S && interval(a).fitsInt())
                    ? out.convert(Op.INT_TO_FLOAT_S, instruction.type(), low(a))
                    : null;
        }
        boolean fits =
                switch (op) {
                    case ADD, SUB, MUL, AND, OR, XOR -> interval(instruction).fitsInt();
                    case SHL -> interval(instruction).fitsInt() && interval(b).within(0, 31);
                    case SHR_S, SHR_U -> natural && interval(b).within(0, 31);
                    case DIV_S, DIV_U, REM_S, REM_U, MIN_S, MAX_S, MIN_U, MAX_U -> natural;
                    default -> false;
                };
        return fits ? out.convert(Op.EXTEND_S, Type.I64, expand(op, Type.I32, low(a), low(b))) : null;
    }

    private @Nullable Value compareNarrow(Op op, Value[] operands, int uniformOperand) {
        Interval a = interval(operands[0]);
        Interval b = interval(operands[1]);
        boolean signed = op == Op.LT_S || op == Op.LE_S;
        if ((a.fitsInt() && b.fitsInt()) || (!signed && a.within(0, 0xffffffffL) && b.within(0, 0xffffffffL))) {
            return out.apply(op, low(operands[0]), low(operands[1]));
        }
        if (uniformOperand < 0 || !(uniformOperand == 0 ? b : a).within(0, Integer.MAX_VALUE - 1)) {
            return null;
        }
        // One scalar clamp brings the other side near enough without changing the outcome.
        Value[] near = operands.clone();
        Value capped = out.apply(signed ? Op.MIN_S : Op.MIN_U, near[uniformOperand], Constant.i64(Integer.MAX_VALUE));
        near[uniformOperand] = signed ? out.apply(Op.MAX_S, capped, Constant.i64(-1)) : capped;
        return out.apply(op, low(near[0]), low(near[1]));
    }

    private Interval interval(Value value) {
        return Interval.of(value, limits);
    }

    private Value low(Value value) {
        return out.convert(Op.TRUNCATE, Type.I32, value);
    }

    private Value expand(Op op, Type type, Value... operands) {
        Value a = operands[0];
        Value b = operands[operands.length - 1];
        Value expanded =
                switch (op) {
                    case MUL_HIGH_S -> signedHigh(a, b);
                    case MUL_HIGH_U -> Reciprocals.high(out, a, b);
                    case DIV_S, DIV_U -> dividesInLanes(b) ? quotient(op == Op.DIV_S, a, nonZero(b)) : null;
                    case REM_S, REM_U -> dividesInLanes(b) ? remainder(op == Op.REM_S, a, nonZero(b)) : null;
                    case INT_TO_FLOAT_S -> a.type().isWide() ? conversions.longToFloat(true, type, a) : null;
                    case INT_TO_FLOAT_U ->
                        a.type().isWide()
                                ? conversions.longToFloat(false, type, a)
                                : interval(a).low() >= 0
                                        ? out.convert(Op.INT_TO_FLOAT_S, type, a)
                                        : conversions.unsignedToFloat(type, a);
                    case FLOAT_TO_INT_U ->
                        type.isWide() ? conversions.floatToLong(false, a) : conversions.floatToUnsigned(a);
                    case FLOAT_TO_INT_S -> type.isWide() ? conversions.floatToLong(true, a) : null;
                    case FLOOR -> conversions.floor(a);
                    case FMA ->
                        type.isWide() || FusedMultiplyAdd.IS_NATIVE
                                ? null
                                : conversions.fusedMultiplyAdd(a, operands[1], b);
                    case ADD, OR, XOR -> rotation(a, b) instanceof Value turned ? turned : rotation(b, a);
                    case FLOAT_TO_HALF -> new HalfConversions(out).narrow(a);
                    default -> null;
                };
        return expanded != null ? expanded : out.emit(op, type, Detail.NONE, operands);
    }

    /** Two shifts of one value whose bits just fill each other's gaps. */
    private @Nullable Value rotation(Value a, Value b) {
        return FoldingBuilder.madeBy(Op.SHL, a) instanceof Instruction up
                        && FoldingBuilder.madeBy(Op.SHR_U, b) instanceof Instruction down
                        && up.operand(0).equals(down.operand(0))
                        && up.operand(1) instanceof Constant left
                        && down.operand(1) instanceof Constant right
                        && left.bits() > 0
                        && right.bits() > 0
                        && left.bits() + right.bits() == (a.type().isWide() ? Long.SIZE : Integer.SIZE)
                ? out.apply(Op.ROTATE_LEFT, up.operand(0), left)
                : null;
    }

    /** Read as unsigned, a negative factor is too great by 2^width, which adds the other factor to the high half. */
    private Value signedHigh(Value a, Value b) {
        Value high = Reciprocals.high(out, a, b);
        return out.apply(Op.SUB, out.apply(Op.SUB, high, out.apply(Op.AND, sign(a), b)), out.apply(Op.AND, sign(b), a));
    }

    /** All ones if an integer is negative. */
    private Value sign(Value a) {
        return interval(a).low() >= 0 ? Constant.zero(a.type()) : out.apply(Op.SHR_S, a, new Constant(a.type(), -1));
    }

    private static boolean dividesInLanes(Value divisor) {
        return !divisor.type().isWide() || (divisor instanceof Constant constant && constant.bits() > 0);
    }

    /** Divides the magnitude, and gives the quotient its sign again. */
    private Value quotientByConstant(boolean signed, Value a, long divisor) {
        Value sign = signed ? sign(a) : Constant.zero(a.type());
        Value magnitude = out.apply(Op.SUB, out.apply(Op.XOR, a, sign), sign);
        long greatest = interval(a).low() >= 0 ? interval(a).high() : signed ? 1L << 31 : 0xffffffffL;
        Value quotient = a.type().isWide()
                ? Reciprocals.divideAny(out, magnitude, divisor)
                : Reciprocals.divide(out, magnitude, greatest, divisor);
        return out.apply(Op.SUB, out.apply(Op.XOR, quotient, sign), sign);
    }

    private Value nonZero(Value divisor) {
        Type type = divisor.type();
        return out.apply(Op.SELECT, out.apply(Op.EQ, divisor, Constant.zero(type)), new Constant(type, 1), divisor);
    }

    private Value remainder(boolean signed, Value a, Value b) {
        return out.apply(Op.SUB, a, out.apply(Op.MUL, quotient(signed, a, b), b));
    }

    /** A double quotient of 32-bit integers truncates to the exact one. Only that by 1 or -1 may not fit an int. */
    private Value quotient(boolean signed, Value a, Value b) {
        if (b instanceof Constant divisor && divisor.bits() > 0) {
            return quotientByConstant(signed, a, divisor.bits());
        }
        Op widen = signed ? Op.INT_TO_FLOAT_S : Op.INT_TO_FLOAT_U;
        Value real = out.apply(Op.FDIV, expand(widen, Type.F64, a), expand(widen, Type.F64, b));
        Value whole = out.convert(Op.FLOAT_TO_INT_S, Type.I32, real);
        if (interval(a).low() >= 0) {
            return whole;
        }
        Value byOne = signed ? out.apply(Op.SUB, Constant.i32(0), a) : a;
        return out.apply(Op.SELECT, out.apply(Op.EQ, b, Constant.i32(signed ? -1 : 1)), byOne, whole);
    }
}
