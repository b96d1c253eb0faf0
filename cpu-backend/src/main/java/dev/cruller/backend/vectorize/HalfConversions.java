package dev.cruller.backend.vectorize;

import dev.cruller.backend.opt.FoldingBuilder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;

/** Widens, narrows and rounds halves with operations on ints and floats, since the Vector API has none on halves. */
final class HalfConversions {
    private static final int SIGN = Integer.MIN_VALUE;
    private static final int EXPONENT = 0x7f800000;
    private static final int QUIET = 0x400000;
    private static final int DROPPED = 13;
    private static final int HALF_INFINITY = 0x7c00;
    private static final int REBIAS = (127 - 15) << 23;
    private static final int LEAST_NORMAL = (127 - 14) << 23;
    private static final int GREATEST_POWER = (127 + 15) << 23;

    private final FoldingBuilder out;

    HalfConversions(FoldingBuilder out) {
        this.out = out;
    }

    /** The float of the same value. A NaN keeps its bits, so one that signals still does. */
    Value widen(Value half) {
        Value magnitude = with(Op.AND, half, 0x7fff);
        Value moved = with(Op.SHL, magnitude, DROPPED);
        // Each of these is right for its own kind of number, and too great for the other.
        Value normal = with(Op.ADD, moved, REBIAS);
        Value tiny = out.apply(Op.FSUB, real(with(Op.ADD, moved, LEAST_NORMAL)), Constant.f32(0x1p-14f));
        Value unsigned = out.apply(
                Op.SELECT,
                with(Op.LT_S, magnitude, HALF_INFINITY),
                out.apply(Op.MIN_S, normal, bits(tiny)),
                with(Op.OR, moved, EXPONENT));
        return withSign(unsigned, with(Op.SHL, half, 16));
    }

    /** Undoes {@link #widen}. */
    Value narrowExactly(Value wide) {
        Value magnitude = with(Op.AND, bits(wide), ~SIGN);
        Value normal = with(Op.SHR_U, with(Op.SUB, magnitude, REBIAS), DROPPED);
        Value special = with(Op.AND, with(Op.SHR_U, magnitude, DROPPED), 0x7fff);
        return assemble(wide, out.apply(Op.SELECT, with(Op.LT_S, magnitude, EXPONENT), normal, special));
    }

    /** The bits of the nearest half. */
    Value narrow(Value number) {
        Value a = single(number);
        Value magnitude = with(Op.AND, bits(a), ~SIGN);
        Value rounded = with(Op.SHR_U, with(Op.SUB, nudged(magnitude), REBIAS), DROPPED);
        Value nan = with(Op.AND, with(Op.SHR_U, with(Op.OR, magnitude, QUIET), DROPPED), 0x7fff);
        return assemble(
                a,
                out.apply(Op.SELECT, with(Op.LE_S, magnitude, EXPONENT), with(Op.MIN_S, rounded, HALF_INFINITY), nan));
    }

    /** Takes a float, and the bits that its magnitude has as a half unless that is denormal. */
    private Value assemble(Value a, Value unlessTiny) {
        Value magnitude = with(Op.AND, bits(a), ~SIGN);
        // The floats just above a half lie as far apart as the denormal halves do.
        Value tiny = with(Op.AND, bits(out.apply(Op.FADD, real(magnitude), Constant.f32(0.5f))), 0x7ff);
        Value unsigned = out.apply(Op.SELECT, with(Op.LT_S, magnitude, LEAST_NORMAL), tiny, unlessTiny);
        return out.apply(Op.OR, unsigned, with(Op.AND, with(Op.SHR_U, bits(a), 16), 0x8000));
    }

    Value quiet(Value a) {
        return out.apply(Op.SELECT, out.apply(Op.FNE, a, a), real(with(Op.OR, bits(a), QUIET)), a);
    }

    /** The nearest half, as a float. */
    Value round(Value number) {
        Value a = single(number);
        Value rounded = roundAt(a, with(Op.MIN_S, power(a), GREATEST_POWER));
        return real(with(Op.AND, bits(rounded), -1 << DROPPED));
    }

    /** As {@link #round}, for the product or quotient of two halves, which is not huge and has no NaN of its own. */
    Value roundProduct(Value a) {
        return roundAt(a, power(a));
    }

    /** As {@link #roundProduct}, for a sum or difference, which is exact if it is denormal. */
    Value roundSum(Value a) {
        return limited(real(with(Op.AND, nudged(bits(a)), -1 << DROPPED)));
    }

    private Value power(Value a) {
        return with(Op.MAX_S, with(Op.AND, bits(a), EXPONENT), LEAST_NORMAL);
    }

    /** Adding one and a half times a power of two that is 13 bits greater drops the bits that a half lacks. */
    private Value roundAt(Value a, Value power) {
        Value great = real(with(Op.ADD, power, DROPPED << 23 | 1 << 22));
        Value rounded = out.apply(Op.FSUB, out.apply(Op.FADD, a, great), great);
        return withSign(bits(limited(rounded)), bits(a));
    }

    /** Cutting off the bits that a half lacks then rounds to the nearest, and a tie to even. */
    private Value nudged(Value bits) {
        return out.apply(Op.ADD, with(Op.ADD, bits, 0xfff), with(Op.AND, with(Op.SHR_U, bits, DROPPED), 1));
    }

    /** What overflows a half overflows a float here. */
    private Value limited(Value a) {
        return out.apply(Op.FMUL, out.apply(Op.FMUL, a, Constant.f32(0x1p112f)), Constant.f32(0x1p-112f));
    }

    /** A float that rounds to the same half as a float or a double does. */
    private Value single(Value a) {
        if (a.type() == Type.F32) {
            return a;
        }
        Value near = out.convert(Op.FLOAT_TO_FLOAT, Type.F32, a);
        Value size = out.apply(Op.FABS, a);
        Value nearSize = out.apply(Op.FABS, out.convert(Op.FLOAT_TO_FLOAT, Type.F64, near));
        Value above = out.apply(Op.FLT, size, nearSize);
        Value below = out.apply(Op.SELECT, out.apply(Op.FLT, nearSize, size), with(Op.OR, bits(near), 1), bits(near));
        return real(out.apply(Op.SELECT, above, with(Op.OR, with(Op.ADD, bits(near), -1), 1), below));
    }

    private Value withSign(Value bits, Value signed) {
        return real(out.apply(Op.OR, bits, with(Op.AND, signed, SIGN)));
    }

    private Value with(Op op, Value a, int constant) {
        return out.apply(op, a, Constant.i32(constant));
    }

    private Value bits(Value single) {
        return out.convert(Op.BITCAST, Type.I32, single);
    }

    private Value real(Value bits) {
        return out.convert(Op.BITCAST, Type.F32, bits);
    }
}
