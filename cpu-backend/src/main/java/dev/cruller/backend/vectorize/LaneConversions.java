package dev.cruller.backend.vectorize;

import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Element;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;

/** The conversions and roundings that most processors have no vector instruction for, in terms of those that they have. */
final class LaneConversions {
    private static final Constant SIGN = Constant.i32(Integer.MIN_VALUE);

    private final FoldingBuilder out;

    LaneConversions(FoldingBuilder out) {
        this.out = out;
    }

    Value unsignedToFloat(Type type, Value a) {
        if (type == Type.F64) {
            return out.apply(
                    Op.FADD, out.convert(Op.INT_TO_FLOAT_S, type, out.apply(Op.XOR, a, SIGN)), Constant.f64(0x1p31));
        }
        Value high = out.convert(Op.INT_TO_FLOAT_S, type, out.apply(Op.SHR_U, a, Constant.i32(16)));
        Value low = out.convert(Op.INT_TO_FLOAT_S, type, out.wrap(Element.U16, a));
        return out.apply(Op.FADD, out.apply(Op.FMUL, high, Constant.f32(0x1p16f)), low);
    }

    Value floatToUnsigned(Value a) {
        Constant half = a.type() == Type.F32 ? Constant.f32(0x1p31f) : Constant.f64(0x1p31);
        Value large = out.apply(Op.FLE, half, a);
        Value whole =
                out.convert(Op.FLOAT_TO_INT_S, Type.I32, out.apply(Op.SELECT, large, out.apply(Op.FSUB, a, half), a));
        return out.apply(Op.SELECT, large, out.apply(Op.XOR, whole, SIGN), out.apply(Op.MAX_S, whole, Constant.i32(0)));
    }

    /** Each half is laid into the fraction of a power of two, so that only their sum is rounded. */
    Value longToFloat(boolean signed, Type type, Value a) {
        Value bits = type == Type.F32 ? roundedToOdd(signed, a) : a;
        Value upper = out.apply(Op.SHR_U, bits, Constant.i64(Integer.SIZE));
        double base = 0x1p84 + (signed ? 0x1p63 : 0);
        Value high = out.convert(
                Op.BITCAST, Type.F64, out.apply(Op.XOR, upper, Constant.i64(Double.doubleToLongBits(base))));
        Value lower = out.apply(Op.AND, bits, Constant.i64(0xffffffffL));
        Value low = out.convert(
                Op.BITCAST, Type.F64, out.apply(Op.OR, lower, Constant.i64(Double.doubleToLongBits(0x1p52))));
        Value sum = out.apply(Op.FADD, out.apply(Op.FSUB, high, Constant.f64(base + 0x1p52)), low);
        return type == Type.F32 ? out.convert(Op.FLOAT_TO_FLOAT, type, sum) : sum;
    }

    /** A long that a double holds exactly, and that rounds to the same float. */
    private Value roundedToOdd(boolean signed, Value a) {
        Constant excess = Constant.i64(0x7ff);
        Value sticky = out.apply(Op.ADD, out.apply(Op.AND, a, excess), excess);
        Value odd = out.apply(Op.AND, out.apply(Op.OR, a, sticky), Constant.i64(~excess.bits()));
        Value raised = signed ? out.apply(Op.ADD, a, Constant.i64(1L << 52)) : a;
        return out.apply(Op.SELECT, out.apply(Op.LT_U, raised, Constant.i64(1L << 53)), a, odd);
    }

    /** Shifts the significand into place. */
    Value floatToLong(boolean signed, Value number) {
        Value a = asDouble(number);
        Value size = signed ? out.apply(Op.FABS, a) : a;
        Value bits = out.convert(Op.BITCAST, Type.I64, size);
        Value significand = out.apply(Op.OR, out.apply(Op.SHL, bits, Constant.i64(11)), Constant.i64(Long.MIN_VALUE));
        Value count = out.apply(Op.SUB, Constant.i64(1023 + 63), out.apply(Op.SHR_U, bits, Constant.i64(52)));
        Value whole = out.apply(Op.SHR_U, significand, count);
        Value limit = Constant.i64(-1);
        if (signed) {
            Value negative = out.apply(Op.SHR_U, out.convert(Op.BITCAST, Type.I64, a), Constant.i64(63));
            Value flipped = out.apply(Op.XOR, whole, out.apply(Op.SUB, Constant.i64(0), negative));
            whole = out.apply(Op.ADD, flipped, negative);
            limit = out.apply(Op.ADD, negative, Constant.i64(Long.MAX_VALUE));
        }
        Value fits = out.apply(Op.FLT, size, Constant.f64(signed ? 0x1p63 : 0x1p64));
        return out.apply(
                Op.SELECT,
                out.apply(Op.FLE, Constant.f64(1), size),
                out.apply(Op.SELECT, fits, whole, limit),
                Constant.i64(0));
    }

    /** As {@link dev.cruller.backend.arithmetic.FusedMultiplyAdd} does it for floats. */
    Value fusedMultiplyAdd(Value a, Value b, Value c) {
        Value product = out.apply(Op.FMUL, asDouble(a), asDouble(b));
        Value addend = asDouble(c);
        Value sum = out.apply(Op.FADD, product, addend);
        Value ofAddend = out.apply(Op.FSUB, sum, product);
        Value error = out.apply(
                Op.FADD,
                out.apply(Op.FSUB, product, out.apply(Op.FSUB, sum, ofAddend)),
                out.apply(Op.FSUB, addend, ofAddend));
        Value bits = out.convert(Op.BITCAST, Type.I64, sum);
        Value signs = out.apply(Op.XOR, bits, out.convert(Op.BITCAST, Type.I64, error));
        Value truncated = out.apply(Op.SUB, bits, out.apply(Op.SHR_U, signs, Constant.i64(63)));
        Value odd = out.convert(Op.BITCAST, Type.F64, out.apply(Op.OR, truncated, Constant.i64(1)));
        Value isInexact = out.apply(Op.FLT, Constant.f64(0), out.apply(Op.FABS, error));
        return out.convert(Op.FLOAT_TO_FLOAT, Type.F32, out.apply(Op.SELECT, isInexact, odd, sum));
    }

    private Value asDouble(Value number) {
        return number.type() == Type.F64 ? number : out.convert(Op.FLOAT_TO_FLOAT, Type.F64, number);
    }

    /** From a certain power of two up every number is whole, so adding that rounds away the fraction. */
    Value floor(Value a) {
        Type type = a.type();
        boolean isSize = FoldingBuilder.madeBy(Op.FABS, a) != null;
        Value size = isSize ? a : out.apply(Op.FABS, a);
        Constant whole = type.isWide() ? Constant.f64(0x1p52) : Constant.f32(0x1p23f);
        Value added = out.apply(Op.SELECT, out.apply(Op.FLT, size, whole), whole, Constant.zero(type));
        Value nearest = out.apply(Op.FSUB, out.apply(Op.FADD, size, added), added);
        if (!isSize) {
            Type integer = type.isWide() ? Type.I64 : Type.I32;
            Value sign = out.apply(
                    Op.AND, out.convert(Op.BITCAST, integer, a), type.isWide() ? Constant.i64(Long.MIN_VALUE) : SIGN);
            nearest = out.convert(Op.BITCAST, type, out.apply(Op.OR, out.convert(Op.BITCAST, integer, nearest), sign));
        }
        Value below = out.apply(Op.FSUB, nearest, type.isWide() ? Constant.f64(1) : Constant.f32(1));
        return out.apply(Op.SELECT, out.apply(Op.FLT, a, nearest), below, nearest);
    }
}
