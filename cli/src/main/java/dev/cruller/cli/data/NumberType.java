package dev.cruller.cli.data;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/** The scalar types of OpenCL C. A value is a {@code long}: an integer extended by its sign, or a float's bits. */
public enum NumberType {
    CHAR('i', 1),
    UCHAR('u', 1),
    SHORT('i', 2),
    USHORT('u', 2),
    INT('i', 4),
    UINT('u', 4),
    LONG('i', 8),
    ULONG('u', 8),
    HALF('f', 2),
    FLOAT('f', 4),
    DOUBLE('f', 8);

    private final char kind;
    private final int size;

    NumberType(char kind, int size) {
        this.kind = kind;
        this.size = size;
    }

    /** The size in bytes. */
    public int size() {
        return size;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** NumPy's name for it, less the byte order. */
    String numpyCode() {
        return kind + Integer.toString(size);
    }

    boolean isReal() {
        return kind == 'f';
    }

    long load(MemorySegment memory, long offset) {
        long signed =
                switch (size) {
                    case 1 -> memory.get(ValueLayout.JAVA_BYTE, offset);
                    case 2 -> memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
                    case 4 -> memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
                    default -> memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
                };
        return narrow(signed);
    }

    void store(MemorySegment memory, long offset, long value) {
        switch (size) {
            case 1 -> memory.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
            case 2 -> memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) value);
            case 4 -> memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) value);
            default -> memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
        }
    }

    long swapBytes(long value) {
        return narrow(Long.reverseBytes(value) >> unusedBits());
    }

    long parse(String text) {
        String word = text.strip();
        try {
            return isReal() ? parseReal(word) : fromInteger(parseInteger(word));
        } catch (NumberFormatException e) {
            throw new InputException("'" + text + "' is not " + (isReal() ? "a number" : "an integer"));
        }
    }

    String format(long value) {
        return switch (this) {
            case HALF, FLOAT -> Float.toString((float) toDouble(value));
            case DOUBLE -> Double.toString(toDouble(value));
            case ULONG -> Long.toUnsignedString(value);
            default -> Long.toString(value);
        };
    }

    double toDouble(long value) {
        return switch (this) {
            case HALF -> Float.float16ToFloat((short) value);
            case FLOAT -> Float.intBitsToFloat((int) value);
            case DOUBLE -> Double.longBitsToDouble(value);
            case ULONG -> value < 0 ? 2.0 * ((value >>> 1) | (value & 1)) : (double) value;
            default -> (double) value;
        };
    }

    /** Rounds to a float type, but refuses to lose a fraction or to overflow. */
    long fromDouble(double number) {
        if (!isReal()) {
            if (number != Math.rint(number) || Double.isInfinite(number)) {
                throw new InputException(number + " is not an integer");
            }
            return Math.abs(number) < 0x1p62
                    ? convert(LONG, (long) number)
                    : fromInteger(new BigDecimal(number).toBigInteger());
        }
        long value =
                switch (this) {
                    case HALF -> Float.floatToFloat16((float) number);
                    case FLOAT -> Float.floatToRawIntBits((float) number);
                    default -> Double.doubleToRawLongBits(number);
                };
        if (Double.isFinite(number) && Double.isInfinite(toDouble(value))) {
            throw outOfRange(Double.toString(number));
        }
        return value;
    }

    /** A value of another type as one of this type. */
    long convert(NumberType from, long value) {
        if (from == this) {
            return value;
        }
        if (isReal() || from.isReal()) {
            return fromDouble(from.toDouble(value));
        }
        if (narrow(value) != value || (value < 0 && (this == ULONG || from == ULONG))) {
            throw outOfRange(from.format(value));
        }
        return value;
    }

    long fromInteger(BigInteger number) {
        if (number.bitLength() > (number.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
            throw outOfRange(number.toString());
        }
        return convert(number.signum() < 0 ? LONG : ULONG, number.longValue());
    }

    private long parseReal(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (lower.matches("[+-]?(nan|inf|infinity)")) {
            double sign = lower.startsWith("-") ? -1 : 1;
            return fromDouble(lower.endsWith("nan") ? Double.NaN : sign * Double.POSITIVE_INFINITY);
        }
        double number = this == DOUBLE ? Double.parseDouble(word) : Float.parseFloat(word);
        if (Double.isInfinite(number)) {
            throw outOfRange(word);
        }
        return fromDouble(number);
    }

    private static BigInteger parseInteger(String word) {
        return word.matches("[+-]?0[xX]\\p{XDigit}+")
                ? new BigInteger(word.replaceFirst("0[xX]", ""), 16)
                : new BigInteger(word);
    }

    private long narrow(long value) {
        long shifted = value << unusedBits();
        return kind == 'u' ? shifted >>> unusedBits() : shifted >> unusedBits();
    }

    private int unusedBits() {
        return Long.SIZE - Byte.SIZE * size;
    }

    private InputException outOfRange(String number) {
        return new InputException(number + " is outside the range of " + this);
    }
}
