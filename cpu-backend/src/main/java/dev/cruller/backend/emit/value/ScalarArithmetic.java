package dev.cruller.backend.emit.value;

import dev.cruller.backend.arithmetic.Arithmetic;
import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import dev.cruller.backend.jvm.Expr;
import dev.cruller.backend.jvm.Exprs;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import java.lang.classfile.Opcode;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** The IR's arithmetic on the JVM's primitive types. */
public final class ScalarArithmetic {
    private static final ClassDesc MATH = Exprs.describe(Math.class);
    private static final ClassDesc ARITHMETIC = Exprs.describe(Arithmetic.class);

    private ScalarArithmetic() {}

    public static ClassDesc classOf(Type type) {
        return switch (type) {
            case I64 -> ConstantDescs.CD_long;
            case F32 -> ConstantDescs.CD_float;
            case F64 -> ConstantDescs.CD_double;
            default -> ConstantDescs.CD_int;
        };
    }

    public static Expr literal(Constant constant) {
        return switch (constant.type()) {
            case I64 -> Exprs.literal(constant.bits());
            // The constant pool would keep only one NaN.
            case F32 ->
                Float.isNaN(constant.asFloat())
                        ? fromBits(Type.F32, Exprs.literal(constant.bits()))
                        : new Expr.Literal(ConstantDescs.CD_float, constant.asFloat());
            case F64 ->
                Double.isNaN(constant.asDouble())
                        ? fromBits(Type.F64, Exprs.literal(constant.bits()))
                        : new Expr.Literal(ConstantDescs.CD_double, constant.asDouble());
            default -> Exprs.literal((int) constant.bits());
        };
    }

    /** A value as a long of raw bits. */
    public static Expr toBits(Type type, Expr value) {
        Expr integer = type.isFloat() ? bitcast(type.isWide() ? Type.I64 : Type.I32, value) : value;
        return type.isWide() ? integer : Exprs.toLong(integer);
    }

    public static Expr fromBits(Type type, Expr bits) {
        Expr integer = type.isWide() ? bits : Exprs.toInt(bits);
        return type.isFloat() ? bitcast(type, integer) : integer;
    }

    public static Expr bitcast(Type to, Expr value) {
        String method =
                switch (to) {
                    case I32 -> "floatToRawIntBits";
                    case I64 -> "doubleToRawLongBits";
                    case F32 -> "intBitsToFloat";
                    default -> "longBitsToDouble";
                };
        return Exprs.callStatic(
                to.isWide() ? ConstantDescs.CD_Double : ConstantDescs.CD_Float, method, classOf(to), value);
    }

    /**
     * An arithmetic operation. It may evaluate an operand more than once.
     *
     * @param from the type of the first operand
     */
    public static Expr compute(Op op, Type type, Type from, List<Expr> operands) {
        Expr a = operands.getFirst();
        Expr b = operands.getLast();
        ClassDesc result = classOf(type);
        ClassDesc boxed = from.isWide() ? ConstantDescs.CD_Long : ConstantDescs.CD_Integer;
        ClassDesc high = from.isWide() ? MATH : ARITHMETIC;
        return switch (op) {
            case ADD, FADD -> operator("ADD", type, a, b);
            case SUB, FSUB -> operator("SUB", type, a, b);
            case MUL, FMUL -> operator("MUL", type, a, b);
            case FDIV -> operator("DIV", type, a, b);
            case AND, OR, XOR -> operator(op.name(), type, a, b);
            case FNEG -> operator("NEG", type, a);
            case MUL_HIGH_S -> Exprs.callStatic(high, "multiplyHigh", result, a, b);
            case MUL_HIGH_U -> Exprs.callStatic(high, "unsignedMultiplyHigh", result, a, b);
            case DIV_S -> operator("DIV", type, a, nonZero(type, b));
            case REM_S -> operator("REM", type, a, nonZero(type, b));
            case DIV_U, REM_U ->
                // C2 divides by a constant without a division instruction only if the operation is signed.
                !type.isWide() && b instanceof Expr.Literal
                        ? Exprs.toInt(operator(
                                op == Op.DIV_U ? "DIV" : "REM",
                                Type.I64,
                                extendUnsigned(a),
                                extendUnsigned(nonZero(type, b))))
                        : Exprs.callStatic(
                                boxed,
                                op == Op.DIV_U ? "divideUnsigned" : "remainderUnsigned",
                                result,
                                a,
                                nonZero(type, b));
            case SHL -> operator("SHL", type, a, count(type, b));
            case SHR_S -> operator("SHR", type, a, count(type, b));
            case SHR_U -> operator("USHR", type, a, count(type, b));
            case ROTATE_LEFT -> Exprs.callStatic(boxed, "rotateLeft", result, a, count(type, b));
            case MIN_S -> Exprs.callStatic(MATH, "min", result, a, b);
            case MAX_S -> Exprs.callStatic(MATH, "max", result, a, b);
            case MIN_U -> Exprs.choose(compare(Op.LT_U, type, a, b), a, b);
            case MAX_U -> Exprs.choose(compare(Op.LT_U, type, a, b), b, a);
            case LEADING_ZEROS -> countBits(boxed, "numberOfLeadingZeros", type, a);
            case TRAILING_ZEROS -> countBits(boxed, "numberOfTrailingZeros", type, a);
            case BIT_COUNT -> countBits(boxed, "bitCount", type, a);
            case FMA ->
                Exprs.callStatic(
                        FusedMultiplyAdd.IS_NATIVE ? MATH : Exprs.describe(FusedMultiplyAdd.class),
                        "fma",
                        result,
                        a,
                        operands.get(1),
                        b);
            case FABS -> Exprs.callStatic(MATH, "abs", result, a);
            case FLOOR -> Exprs.callStatic(ARITHMETIC, "floor", result, a);
            case SQRT ->
                convert(
                        Type.F64,
                        type,
                        Exprs.callStatic(MATH, "sqrt", ConstantDescs.CD_double, convert(type, Type.F64, a)));
            case EQ, NE, LT_S, LE_S, LT_U, LE_U, FEQ, FNE, FLT, FLE -> compare(op, from, a, b);
            case SELECT ->
                type.isFloat() ? chooseBits(type, a, operands.get(1), b) : Exprs.choose(a, operands.get(1), b);
            default -> conversion(op, type, from, a);
        };
    }

    /** C2 always jumps to choose between floats, but not between two integers if the jump would be mispredicted. */
    private static Expr chooseBits(Type type, Expr condition, Expr ifTrue, Expr ifFalse) {
        Type integer = type.isWide() ? Type.I64 : Type.I32;
        Expr all = Exprs.choose(condition, literal(new Constant(integer, -1)), literal(Constant.zero(integer)));
        Expr changed = operator("XOR", integer, bitcast(integer, ifTrue), bitcast(integer, ifFalse));
        return bitcast(
                type, operator("XOR", integer, bitcast(integer, ifFalse), operator("AND", integer, changed, all)));
    }

    private static Expr conversion(Op op, Type type, Type from, Expr a) {
        ClassDesc result = classOf(type);
        return switch (op) {
            case EXTEND_S, TRUNCATE, INT_TO_FLOAT_S, FLOAT_TO_INT_S, FLOAT_TO_FLOAT -> convert(from, type, a);
            case EXTEND_U -> extendUnsigned(a);
            case INT_TO_FLOAT_U ->
                from.isWide()
                        ? Exprs.callStatic(
                                ARITHMETIC, type.isWide() ? "unsignedToDouble" : "unsignedToFloat", result, a)
                        : convert(Type.I64, type, extendUnsigned(a));
            case FLOAT_TO_INT_U ->
                Exprs.callStatic(
                        ARITHMETIC,
                        type.isWide() ? "toUnsignedLong" : "toUnsignedInt",
                        result,
                        convert(from, Type.F64, a));
            case BITCAST -> bitcast(type, a);
            case HALF_TO_FLOAT -> Exprs.callStatic(ARITHMETIC, "fromHalf", result, a);
            case FLOAT_TO_HALF -> Exprs.callStatic(ARITHMETIC, "toHalf", result, a);
            default -> throw new IllegalArgumentException(op + " is not arithmetic");
        };
    }

    static Expr extendUnsigned(Expr value) {
        return Exprs.apply(Opcode.LAND, Exprs.toLong(value), Exprs.literal(0xffffffffL));
    }

    /** The JVM's letter for a type, as in its instructions and the Vector API's conversions. */
    static String letter(Type type) {
        return type.isFloat() ? (type.isWide() ? "D" : "F") : (type.isWide() ? "L" : "I");
    }

    private static Expr operator(String name, Type type, Expr... operands) {
        return Exprs.apply(Opcode.valueOf(letter(type) + name), operands);
    }

    private static Expr convert(Type from, Type to, Expr value) {
        return from == to ? value : Exprs.convert(Opcode.valueOf(letter(from) + "2" + letter(to)), classOf(to), value);
    }

    private static Expr count(Type type, Expr value) {
        return convert(type, Type.I32, value);
    }

    private static Expr countBits(ClassDesc owner, String method, Type type, Expr value) {
        return convert(Type.I32, type, Exprs.callStatic(owner, method, ConstantDescs.CD_int, value));
    }

    private static Expr nonZero(Type type, Expr divisor) {
        return divisor instanceof Expr.Literal && !Exprs.isLiteral(divisor, 0)
                ? divisor
                : Exprs.choose(
                        compare(Op.EQ, type, divisor, literal(Constant.zero(type))),
                        literal(new Constant(type, 1)),
                        divisor);
    }

    public static Expr compare(Op op, Type type, Expr a, Expr b) {
        String relation =
                switch (op) {
                    case EQ, FEQ -> "EQ";
                    case NE, FNE -> "NE";
                    case LT_S, LT_U, FLT -> "LT";
                    default -> "LE";
                };
        if (op == Op.LT_U || op == Op.LE_U) {
            return compare(op == Op.LT_U ? Op.LT_S : Op.LE_S, type, Exprs.biased(a), Exprs.biased(b));
        }
        if (!type.isWide() && !type.isFloat()) {
            return Exprs.compare(Opcode.valueOf("IF_ICMP" + relation), a, b);
        }
        // The G forms give 1 for a NaN, which fails every relation but NE.
        Opcode order = type.isFloat() ? Opcode.valueOf(letter(type) + "CMPG") : Opcode.LCMP;
        return Exprs.compare(Opcode.valueOf("IF" + relation), Exprs.convert(order, ConstantDescs.CD_int, a, b));
    }
}
