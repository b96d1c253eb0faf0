package dev.cruller.backend.arithmetic;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;

/** Computes an arithmetic operation on constants, with the bits that generated code gives. */
public final class Evaluator {
    private Evaluator() {}

    public static Constant evaluate(Op op, Type type, Constant... operands) {
        Constant a = operands[0];
        Constant b = operands[Math.min(1, operands.length - 1)];
        if (op == Op.SELECT) {
            return a.bits() != 0 ? b : operands[2];
        }
        if (op == Op.BITCAST) {
            return new Constant(type, a.bits());
        }
        if (op == Op.FMA) {
            return type == Type.F32
                    ? Constant.f32(Math.fma(a.asFloat(), b.asFloat(), operands[2].asFloat()))
                    : Constant.f64(Math.fma(a.asDouble(), b.asDouble(), operands[2].asDouble()));
        }
        return a.type().isFloat() ? onFloats(op, type, a, b) : onIntegers(op, type, a, b);
    }

    // A double holds more than twice a float's bits, so computing in it and rounding again is exact.
    private static Constant onFloats(Op op, Type type, Constant first, Constant second) {
        double a = first.type() == Type.F32 ? first.asFloat() : first.asDouble();
        double b = second.type() == Type.F32 ? second.asFloat() : second.asDouble();
        long sign = type == Type.F32 ? Integer.MIN_VALUE : Long.MIN_VALUE;
        return switch (op) {
            case FADD -> real(type, a + b);
            case FSUB -> real(type, a - b);
            case FMUL -> real(type, a * b);
            case FDIV -> real(type, a / b);
            case FLOOR -> real(type, Arithmetic.floor(a));
            case SQRT -> real(type, Math.sqrt(a));
            case FLOAT_TO_FLOAT -> real(type, a);
            case FNEG -> new Constant(type, first.bits() ^ sign);
            case FABS -> new Constant(type, first.bits() & ~sign);
            case FEQ -> Constant.bool(a == b);
            case FNE -> Constant.bool(a != b);
            case FLT -> Constant.bool(a < b);
            case FLE -> Constant.bool(a <= b);
            case FLOAT_TO_INT_S -> new Constant(type, type.isWide() ? (long) a : (int) a);
            case FLOAT_TO_INT_U ->
                new Constant(type, type.isWide() ? Arithmetic.toUnsignedLong(a) : Arithmetic.toUnsignedInt(a));
            case FLOAT_TO_HALF -> Constant.i32(Arithmetic.toHalf(a));
            default -> throw new IllegalArgumentException(op + " takes no floats");
        };
    }

    private static Constant real(Type type, double value) {
        return type == Type.F32 ? Constant.f32((float) value) : Constant.f64(value);
    }

    private static Constant onIntegers(Op op, Type type, Constant first, Constant second) {
        boolean wide = first.type().isWide();
        long a = first.bits();
        long b = second.bits();
        long unsignedA = wide ? a : a & 0xffffffffL;
        long unsignedB = wide ? b : b & 0xffffffffL;
        int count = (int) b & (wide ? 63 : 31);
        if (op == Op.INT_TO_FLOAT_S) {
            return type == Type.F32 ? Constant.f32((float) a) : Constant.f64((double) a);
        }
        if (op == Op.INT_TO_FLOAT_U) {
            return type == Type.F32
                    ? Constant.f32(Arithmetic.unsignedToFloat(unsignedA))
                    : Constant.f64(Arithmetic.unsignedToDouble(unsignedA));
        }
        long bits =
                switch (op) {
                    case ADD -> a + b;
                    case SUB -> a - b;
                    case MUL -> a * b;
                    case MUL_HIGH_S -> wide ? Math.multiplyHigh(a, b) : (a * b) >> 32;
                    case MUL_HIGH_U -> wide ? Math.unsignedMultiplyHigh(a, b) : (unsignedA * unsignedB) >> 32;
                    case DIV_S -> b == 0 ? a : a / b;
                    case DIV_U -> b == 0 ? a : Long.divideUnsigned(unsignedA, unsignedB);
                    case REM_S -> b == 0 ? 0 : a % b;
                    case REM_U -> b == 0 ? 0 : Long.remainderUnsigned(unsignedA, unsignedB);
                    case AND -> a & b;
                    case OR -> a | b;
                    case XOR -> a ^ b;
                    case SHL -> a << count;
                    case SHR_S -> a >> count;
                    case SHR_U -> unsignedA >>> count;
                    case ROTATE_LEFT -> wide ? Long.rotateLeft(a, count) : Integer.rotateLeft((int) a, count);
                    case MIN_S -> Math.min(a, b);
                    case MAX_S -> Math.max(a, b);
                    case MIN_U -> Arithmetic.minUnsigned(a, b);
                    case MAX_U -> Arithmetic.maxUnsigned(a, b);
                    case LEADING_ZEROS -> Long.numberOfLeadingZeros(unsignedA) - (wide ? 0 : 32);
                    case TRAILING_ZEROS -> Math.min(Long.numberOfTrailingZeros(a), wide ? 64 : 32);
                    case BIT_COUNT -> Long.bitCount(unsignedA);
                    case EQ -> a == b ? 1 : 0;
                    case NE -> a != b ? 1 : 0;
                    case LT_S -> a < b ? 1 : 0;
                    case LE_S -> a <= b ? 1 : 0;
                    case LT_U -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
                    case LE_U -> Long.compareUnsigned(a, b) <= 0 ? 1 : 0;
                    case EXTEND_S, TRUNCATE -> a;
                    case EXTEND_U -> unsignedA;
                    case HALF_TO_FLOAT -> Float.floatToRawIntBits(Arithmetic.fromHalf((int) a));
                    default -> throw new IllegalArgumentException(op + " takes no integers");
                };
        return new Constant(type, bits);
    }
}
