package dev.cruller.backend.vectorize;

import dev.cruller.ir.Builder;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
import java.math.BigInteger;

/** Divides an unsigned integer by a constant, as a multiplication by the reciprocal and a shift. */
final class Reciprocals {
    private Reciprocals() {}

    /** Takes an int with its greatest value, and a divisor from 1 to 2^31 - 1. */
    static Value divide(Builder out, Value dividend, long greatest, long divisor) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        for (int shift = 0; Long.bitCount(divisor) > 1 && shift < Integer.SIZE + bits; shift++) {
            long factor = Math.ceilDiv(1L << shift, divisor);
            // Rounding the factor up must not carry any quotient over to the next integer.
            if (factor >= 1L << Integer.SIZE || (factor * divisor - (1L << shift)) * greatest >= 1L << shift) {
                continue;
            }
            if (shift >= Integer.SIZE) {
                return shift(out, out.apply(Op.MUL_HIGH_U, dividend, Constant.i32((int) factor)), shift - Integer.SIZE);
            }
            if (greatest <= 0xffffffffL / factor) {
                return shift(out, out.apply(Op.MUL, dividend, Constant.i32((int) factor)), shift);
            }
        }
        return divideAny(out, dividend, divisor);
    }

    /** Takes an int or a long, and a divisor that is positive in that type. */
    static Value divideAny(Builder out, Value dividend, long divisor) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        if (Long.bitCount(divisor) == 1) {
            return shift(out, dividend, bits);
        }
        // The factor has a bit too many. That adds the dividend, here halved so that the sum cannot overflow.
        BigInteger low = BigInteger.valueOf((1L << bits) - divisor)
                .shiftLeft(dividend.type().isWide() ? Long.SIZE : Integer.SIZE)
                .divide(BigInteger.valueOf(divisor));
        Value high = high(out, dividend, new Constant(dividend.type(), low.longValue() + 1));
        return shift(out, out.apply(Op.ADD, shift(out, out.apply(Op.SUB, dividend, high), 1), high), bits - 1);
    }

    /** The high half of an unsigned product. That of longs is put together from the products of their halves. */
    static Value high(Builder out, Value a, Value b) {
        if (!a.type().isWide()) {
            return out.apply(Op.MUL_HIGH_U, a, b);
        }
        Constant lowHalf = Constant.i64(0xffffffffL);
        Value aLow = out.apply(Op.AND, a, lowHalf);
        Value bLow = out.apply(Op.AND, b, lowHalf);
        Value aHigh = shift(out, a, Integer.SIZE);
        Value bHigh = shift(out, b, Integer.SIZE);
        Value first = out.apply(
                Op.ADD, out.apply(Op.MUL, aHigh, bLow), shift(out, out.apply(Op.MUL, aLow, bLow), Integer.SIZE));
        Value second = out.apply(Op.ADD, out.apply(Op.MUL, aLow, bHigh), out.apply(Op.AND, first, lowHalf));
        Value carried = out.apply(Op.ADD, shift(out, first, Integer.SIZE), shift(out, second, Integer.SIZE));
        return out.apply(Op.ADD, out.apply(Op.MUL, aHigh, bHigh), carried);
    }

    private static Value shift(Builder out, Value value, int count) {
        return out.apply(Op.SHR_U, value, new Constant(value.type(), count));
    }
}
