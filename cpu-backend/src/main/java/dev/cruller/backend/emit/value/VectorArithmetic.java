package dev.cruller.backend.emit.value;

import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import dev.cruller.backend.hotspot.LaneOp;
import dev.cruller.backend.jvm.Code;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The IR's arithmetic on varying values, as far as processors have vector instructions for it. */
public final class VectorArithmetic {
    private final Vectors vectors;
    private final EmittedValues values;

    public VectorArithmetic(Vectors vectors, EmittedValues values) {
        this.vectors = vectors;
        this.values = values;
    }

    /** Only AVX-512 converts between longs and floats, and the Vector API has no halves or integer division. */
    public static boolean covers(Instruction instruction) {
        return switch (instruction.op()) {
            case IN_WORD -> true;
            case MUL_HIGH_U -> instruction.type() == Type.I32;
            case FMA -> FusedMultiplyAdd.IS_NATIVE;
            case FLOOR, MUL_HIGH_S, DIV_S, DIV_U, REM_S, REM_U -> false;
            case INT_TO_FLOAT_U, FLOAT_TO_INT_U, HALF_TO_FLOAT, FLOAT_TO_HALF -> false;
            case INT_TO_FLOAT_S -> instruction.operand(0).type() == Type.I32;
            case FLOAT_TO_INT_S -> instruction.type() == Type.I32;
            default -> instruction.op().isArithmetic();
        };
    }

    public void emit(Code code, Instruction instruction) {
        if (instruction.type() == Type.BOOL) {
            values.defineMask(instruction, truth(code, instruction));
        } else {
            values.defineParts(code, instruction, number(code, instruction));
        }
    }

    private Mask truth(Code code, Instruction instruction) {
        Value a = instruction.operand(0);
        Value b = instruction.operand(1);
        Op op = instruction.op();
        if (op.isComparison()) {
            List<Expr> left = values.parts(a);
            List<Expr> right = values.parts(b);
            List<Expr> parts = new ArrayList<>();
            for (int i = 0; i < left.size(); i++) {
                parts.add(vectors.compare(relation(op), a.type(), left.get(i), right.get(i)));
            }
            return a.type().isWide() ? Mask.ofWide(vectors, code, parts) : Mask.of(vectors, code, parts::get);
        }
        LaneOp method = operator(op);
        Mask left = values.mask(code, a);
        Mask right = values.mask(code, b);
        if (isWideComparison(a, left) && isWideComparison(b, right)) {
            List<Expr> parts = new ArrayList<>();
            for (int i = 0; i < vectors.parts(Type.I64); i++) {
                parts.add(vectors.logic(method, left.partFor(Type.I64, i), right.partFor(Type.I64, i)));
            }
            return Mask.ofWide(vectors, code, parts);
        }
        return Mask.of(vectors, code, i -> vectors.logic(method, left.part(i), right.part(i)));
    }

    private static boolean isWideComparison(Value value, Mask mask) {
        return mask.isBornWide() && ((Instruction) value).op().isComparison();
    }

    private static LaneOp relation(Op op) {
        return switch (op) {
            case EQ, FEQ -> LaneOp.EQ;
            case NE, FNE -> LaneOp.NE;
            case LT_S, FLT -> LaneOp.LT;
            case LE_S, FLE -> LaneOp.LE;
            case LT_U -> LaneOp.ULT;
            default -> LaneOp.ULE;
        };
    }

    private List<Expr> number(Code code, Instruction instruction) {
        Op op = instruction.op();
        Type type = instruction.type();
        int count = vectors.parts(type);
        Value first = instruction.operand(0);
        Value last = instruction.operand(instruction.operandCount() - 1);
        if (op == Op.SELECT) {
            Mask mask = values.mask(code, first);
            List<Expr> ifTrue = values.parts(instruction.operand(1));
            List<Expr> ifFalse = values.parts(last);
            return Parts.compute(
                    code, count, i -> vectors.blend(type, mask.partFor(type, i), ifTrue.get(i), ifFalse.get(i)));
        }
        List<Expr> a = values.parts(first);
        return switch (op) {
            case FMA -> {
                List<Expr> b = values.parts(instruction.operand(1));
                List<Expr> c = values.parts(last);
                yield Parts.compute(code, count, i -> vectors.fma(a.get(i), b.get(i), c.get(i)));
            }
            case MUL_HIGH_U -> Parts.compute(code, count, i -> multiplyHigh(code, a.get(i), last, i));
            case IN_WORD -> {
                List<Expr> b = values.parts(last);
                yield Parts.compute(
                        code, count, i -> vectors.inWords((Detail.InWord) instruction.detail(), a.get(i), b.get(i)));
            }
            case BITCAST -> Parts.compute(code, count, i -> vectors.reinterpret(type, a.get(i)));
            case EXTEND_S, EXTEND_U, TRUNCATE, INT_TO_FLOAT_S, FLOAT_TO_INT_S, FLOAT_TO_FLOAT ->
                convert(code, op == Op.EXTEND_U ? LaneOp.ZERO_EXTEND : LaneOp.CAST, first.type(), type, a);
            case LEADING_ZEROS, TRAILING_ZEROS, BIT_COUNT, FNEG, FABS, SQRT ->
                Parts.compute(code, count, i -> vectors.unary(operator(op), a.get(i)));
            default -> {
                boolean scalarCount = op.isShift() && values.shape(last).isUniform();
                List<Expr> b = scalarCount ? Collections.nCopies(count, values.scalar(last)) : values.parts(last);
                yield Parts.compute(code, count, i -> vectors.binary(operator(op), a.get(i), b.get(i)));
            }
        };
    }

    /** Multiplies the even and the odd lanes as longs, in a form for which C2 knows the 32-bit instruction. */
    private Expr multiplyHigh(Code code, Expr ints, Value factor, int part) {
        Expr lowHalf = vectors.constant(Constant.i64(0xffffffffL));
        Expr half = Exprs.literal((long) Integer.SIZE);
        Expr a = code.variable(vectors.reinterpret(Type.I64, ints));
        Expr even;
        Expr odd;
        if (factor instanceof Constant constant) {
            even = vectors.constant(Constant.i64(constant.bits() & 0xffffffffL));
            odd = even;
        } else {
            Expr b = code.variable(
                    vectors.reinterpret(Type.I64, values.parts(factor).get(part)));
            even = vectors.binary(LaneOp.AND, b, lowHalf);
            odd = vectors.binary(LaneOp.LSHR, b, half);
        }
        Expr low = vectors.binary(
                LaneOp.LSHR, vectors.binary(LaneOp.MUL, vectors.binary(LaneOp.AND, a, lowHalf), even), half);
        Expr high = vectors.binary(
                LaneOp.AND,
                vectors.binary(LaneOp.MUL, vectors.binary(LaneOp.LSHR, a, half), odd),
                vectors.constant(Constant.i64(~0xffffffffL)));
        return vectors.reinterpret(Type.I32, vectors.binary(LaneOp.OR, low, high));
    }

    private List<Expr> convert(Code code, LaneOp conversion, Type from, Type to, List<Expr> parts) {
        if (from.isWide() == to.isWide()) {
            return Parts.compute(code, parts.size(), i -> vectors.convert(conversion, to, parts.get(i)));
        }
        return to.isWide()
                ? Parts.widen(vectors, code, conversion, from, to, parts)
                : Parts.narrow(vectors, code, conversion, to, parts);
    }

    private static LaneOp operator(Op op) {
        return switch (op) {
            case FADD -> LaneOp.ADD;
            case FSUB -> LaneOp.SUB;
            case FMUL -> LaneOp.MUL;
            case FDIV -> LaneOp.DIV;
            case FNEG -> LaneOp.NEG;
            case FABS -> LaneOp.ABS;
            case SHL -> LaneOp.LSHL;
            case SHR_S -> LaneOp.ASHR;
            case SHR_U -> LaneOp.LSHR;
            case ROTATE_LEFT -> LaneOp.ROL;
            case MIN_S -> LaneOp.MIN;
            case MAX_S -> LaneOp.MAX;
            case MIN_U -> LaneOp.UMIN;
            case MAX_U -> LaneOp.UMAX;
            case LEADING_ZEROS -> LaneOp.LEADING_ZEROS_COUNT;
            case TRAILING_ZEROS -> LaneOp.TRAILING_ZEROS_COUNT;
            default -> LaneOp.valueOf(op.name());
        };
    }
}
