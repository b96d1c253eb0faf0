package dev.cruller.backend.pass;

import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Element;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;

/** The conversions that most processors have no vector instruction for, in terms of those that they have. */
final class LaneConversions {
    private static final Constant SIGN = Constant.i32(Integer.MIN_VALUE);
    private static final int DROPPED_BY_HALF = 13;
    private static final int HALF_INFINITY = 0x7c00;

    private final Folder out;

    LaneConversions(Folder out) {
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

    /** A float that rounds to the same half as a double does. */
    Value roundedToOddFloat(Value a) {
        Value near = out.convert(Op.FLOAT_TO_FLOAT, Type.F32, a);
        Value size = out.apply(Op.FABS, a);
        Value nearSize = out.apply(Op.FABS, out.convert(Op.FLOAT_TO_FLOAT, Type.F64, near));
        Value above = out.apply(Op.FLT, size, nearSize);
        Value below = out.apply(Op.SELECT, out.apply(Op.FLT, nearSize, size), with(Op.OR, bits(near), 1), bits(near));
        Value odd = out.apply(Op.SELECT, above, with(Op.OR, with(Op.ADD, bits(near), -1), 1), below);
        return out.convert(Op.BITCAST, Type.F32, odd);
    }

    Value halfToFloat(Value half) {
        Value magnitude = with(Op.AND, half, 0x7fff);
        Value moved = with(Op.SHL, magnitude, DROPPED_BY_HALF);
        Value tiny = out.apply(Op.FMUL, out.convert(Op.INT_TO_FLOAT_S, Type.F32, magnitude), Constant.f32(0x1p-24f));
        Value finite = out.apply(
                Op.SELECT, with(Op.LT_S, magnitude, 0x400), bits(tiny), with(Op.ADD, moved, (127 - 15) << 23));
        Value special = out.apply(
                Op.SELECT,
                with(Op.EQ, magnitude, HALF_INFINITY),
                Constant.i32(0x7f800000),
                with(Op.OR, moved, 0x7fc00000));
        Value unsigned = out.apply(Op.SELECT, with(Op.LT_S, magnitude, HALF_INFINITY), finite, special);
        return out.convert(
                Op.BITCAST, Type.F32, out.apply(Op.OR, unsigned, out.apply(Op.AND, with(Op.SHL, half, 16), SIGN)));
    }

    Value floatToHalf(Value a) {
        Value size = out.apply(Op.FABS, a);
        Value magnitude = bits(size);
        Value kept = with(Op.SHR_U, magnitude, DROPPED_BY_HALF);
        Value nudged = out.apply(Op.ADD, with(Op.ADD, magnitude, 0xfff - ((127 - 15) << 23)), with(Op.AND, kept, 1));
        Value normal = with(Op.MIN_S, with(Op.SHR_U, nudged, DROPPED_BY_HALF), HALF_INFINITY);
        // The floats just above a half lie as far apart as the denormal halves do.
        Value tiny = with(Op.AND, bits(out.apply(Op.FADD, size, Constant.f32(0.5f))), 0x7ff);
        Value number = out.apply(Op.SELECT, out.apply(Op.FLT, size, Constant.f32(0x1p-14f)), tiny, normal);
        Value unsigned =
                out.apply(Op.SELECT, out.apply(Op.FNE, a, a), with(Op.OR, with(Op.AND, kept, 0x3ff), 0x7e00), number);
        return out.apply(Op.OR, unsigned, with(Op.AND, with(Op.SHR_U, bits(a), 16), 0x8000));
    }

    private Value with(Op op, Value a, int constant) {
        return out.apply(op, a, Constant.i32(constant));
    }

    private Value bits(Value single) {
        return out.convert(Op.BITCAST, Type.I32, single);
    }
}
