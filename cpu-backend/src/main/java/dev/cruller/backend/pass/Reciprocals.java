package dev.cruller.backend.pass;

import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Constant;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Value;

/** Divides an unsigned int by a constant, as a multiplication by the reciprocal and a shift. */
final class Reciprocals {
    private Reciprocals() {}

    /** Takes the greatest value of the dividend, and a divisor from 1 to 2^31 - 1. */
    static Value divide(Builder out, Value dividend, long greatest, long divisor) {
        int bits = Long.SIZE - Long.numberOfLeadingZeros(divisor - 1);
        if (Long.bitCount(divisor) == 1) {
            return shift(out, dividend, bits);
        }
        for (int shift = 0; shift < Integer.SIZE + bits; shift++) {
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
        // The factor needs 33 bits. Its highest adds the dividend, here halved so that the sum cannot overflow.
        long low = (((1L << bits) - divisor) << Integer.SIZE) / divisor + 1;
        Value high = out.apply(Op.MUL_HIGH_U, dividend, Constant.i32((int) low));
        return shift(out, out.apply(Op.ADD, shift(out, out.apply(Op.SUB, dividend, high), 1), high), bits - 1);
    }

    private static Value shift(Builder out, Value value, int count) {
        return out.apply(Op.SHR_U, value, Constant.i32(count));
    }
}
