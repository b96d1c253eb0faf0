package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** A scalar type of OpenCL C. A value is held as its bits, sign-extended for the signed integers. */
enum Scalar {
    CHAR(8),
    UCHAR(8),
    SHORT(16),
    USHORT(16),
    INT(32),
    UINT(32),
    LONG(64),
    ULONG(64),
    HALF(16),
    FLOAT(32),
    DOUBLE(64);

    final int bits;

    Scalar(int bits) {
        this.bits = bits;
    }

    static Scalar named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    static Stream<Scalar> integers() {
        return Arrays.stream(values()).filter(type -> !type.isFloating());
    }

    static Scalar integer(int bits, boolean signed) {
        return integers()
                .filter(type -> type.bits == bits && type.isSigned() == signed)
                .findFirst()
                .orElseThrow();
    }

    boolean isFloating() {
        return this == HALF || this == FLOAT || this == DOUBLE;
    }

    boolean isSigned() {
        return !name().startsWith("U");
    }

    int bytes() {
        return bits / 8;
    }

    /** The name of the vector type, or for a width of 1 of the scalar. */
    String name(int width) {
        return name().toLowerCase(Locale.ROOT) + (width == 1 ? "" : width);
    }

    boolean isOn(Session s) {
        return this == HALF ? s.has("cl_khr_fp16") : this != DOUBLE || s.has("cl_khr_fp64");
    }

    long get(MemorySegment memory, long index) {
        return wrap(
                switch (bits) {
                    case 8 -> memory.get(JAVA_BYTE, index);
                    case 16 -> memory.getAtIndex(JAVA_SHORT, index);
                    case 32 -> memory.getAtIndex(JAVA_INT, index);
                    default -> memory.getAtIndex(JAVA_LONG, index);
                });
    }

    void set(MemorySegment memory, long index, long value) {
        switch (bits) {
            case 8 -> memory.set(JAVA_BYTE, index, (byte) value);
            case 16 -> memory.setAtIndex(JAVA_SHORT, index, (short) value);
            case 32 -> memory.setAtIndex(JAVA_INT, index, (int) value);
            default -> memory.setAtIndex(JAVA_LONG, index, value);
        }
    }

    long wrap(long value) {
        int unused = 64 - bits;
        return isSigned() ? (value << unused) >> unused : (value << unused) >>> unused;
    }

    BigInteger min() {
        return isSigned() ? BigInteger.ONE.shiftLeft(bits - 1).negate() : BigInteger.ZERO;
    }

    BigInteger max() {
        return BigInteger.ONE.shiftLeft(isSigned() ? bits - 1 : bits).subtract(BigInteger.ONE);
    }

    BigInteger saturate(BigInteger value) {
        return value.max(min()).min(max());
    }

    /** The significant bits of a floating type. */
    int precision() {
        return this == HALF ? 11 : this == FLOAT ? Float.PRECISION : Double.PRECISION;
    }

    int maxExponent() {
        return this == HALF ? 15 : this == FLOAT ? Float.MAX_EXPONENT : Double.MAX_EXPONENT;
    }

    /** Whether a device may flush the value to zero. */
    boolean isSubnormal(double value) {
        return value != 0 && Math.getExponent(value) < 1 - maxExponent();
    }

    double toDouble(long value) {
        return this == HALF
                ? Float.float16ToFloat((short) value)
                : this == FLOAT ? Float.intBitsToFloat((int) value) : Double.longBitsToDouble(value);
    }

    long fromDouble(double value) {
        return this == HALF
                ? Float.floatToFloat16((float) value)
                : this == FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    /** Reads a decimal or hexadecimal number, {@code inf} or {@code nan}. */
    long parse(String text) {
        if (isFloating()) {
            return fromDouble(Double.parseDouble(text.replace("inf", "Infinity").replace("nan", "NaN")));
        }
        return wrap((text.startsWith("0x") ? new BigInteger(text.substring(2), 16) : new BigInteger(text)).longValue());
    }

    /** Equal texts mean equal values, with all NaNs alike and the two zeros apart. */
    String show(long value) {
        return isFloating()
                ? Double.toString(toDouble(value))
                : isSigned() ? Long.toString(value) : Long.toUnsignedString(value);
    }
}
