package dev.cruller;

import dev.cruller.ir.DataLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Java primitive as a scalar. An integer of the scalar's own width carries its bits, whatever the sign. A wider one
 * carries its value, so that a {@code long} reads every {@code uint} as a positive number.
 */
final class ScalarCodec implements Codec {
    private final Class<?> type;
    private final DataLayout.Scalar scalar;

    ScalarCodec(Class<?> type, DataLayout.Scalar scalar) {
        this.type = type;
        this.scalar = scalar;
    }

    static boolean suits(Class<?> type, DataLayout.Scalar scalar) {
        return switch (scalar) {
            case HALF -> type == float.class || type == short.class;
            case FLOAT -> type == float.class;
            case DOUBLE -> type == double.class;
            default -> type == boolean.class ? scalar.size() == 1 : integerBytes(type) >= scalar.size();
        };
    }

    @Override
    public void write(MemorySegment memory, long offset, @Nullable Object value) {
        long bits =
                switch (Objects.requireNonNull(value)) {
                    case Boolean truth -> truth ? 1 : 0;
                    case Float single -> floatBits(single, scalar);
                    case Double wide -> Double.doubleToRawLongBits(wide);
                    default -> {
                        long whole = ((Number) value).longValue();
                        yield integerBytes(type) == scalar.size() ? whole : inRange(whole, scalar);
                    }
                };
        store(memory, offset, scalar, bits);
    }

    @Override
    public Object read(MemorySegment memory, long offset) {
        long bits =
                switch ((int) scalar.size()) {
                    case 1 -> memory.get(ValueLayout.JAVA_BYTE, offset);
                    case 2 -> memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset);
                    case 4 -> memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
                    default -> memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
                };
        long value = isSigned(scalar) || scalar.size() == Long.BYTES ? bits : bits & maximum(scalar);
        return switch (type.getName()) {
            case "boolean" -> Boolean.valueOf(value != 0);
            case "byte" -> Byte.valueOf((byte) value);
            case "short" -> Short.valueOf((short) value);
            case "int" -> Integer.valueOf((int) value);
            case "float" ->
                Float.valueOf(
                        scalar == DataLayout.Scalar.HALF
                                ? Float.float16ToFloat((short) bits)
                                : Float.intBitsToFloat((int) bits));
            case "double" -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> Long.valueOf(value);
        };
    }

    static void store(MemorySegment memory, long offset, DataLayout.Scalar scalar, long bits) {
        switch ((int) scalar.size()) {
            case 1 -> memory.set(ValueLayout.JAVA_BYTE, offset, (byte) bits);
            case 2 -> memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset, (short) bits);
            case 4 -> memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset, (int) bits);
            default -> memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, bits);
        }
    }

    /** The bits of a {@code float} or of the nearest {@code half}. */
    static long floatBits(float value, DataLayout.Scalar scalar) {
        if (scalar == DataLayout.Scalar.FLOAT) {
            return Float.floatToRawIntBits(value);
        }
        short half = Float.floatToFloat16(value);
        if (Float.isFinite(value) && Float.isInfinite(Float.float16ToFloat(half))) {
            throw Codec.mismatch(value + " is outside the range of half, -65504 to 65504");
        }
        return half;
    }

    static long inRange(long value, DataLayout.Scalar scalar) {
        if (value < minimum(scalar) || (scalar.size() < Long.BYTES && value > maximum(scalar))) {
            throw outOfRange(value, scalar);
        }
        return value;
    }

    static OpenClException outOfRange(Number value, DataLayout.Scalar scalar) {
        return Codec.mismatch(value + " is outside the range of " + Codec.spell(scalar) + ", " + minimum(scalar)
                + " to " + Long.toUnsignedString(maximum(scalar)));
    }

    private static long minimum(DataLayout.Scalar scalar) {
        return isSigned(scalar) ? ~maximum(scalar) : 0;
    }

    /** To be read as unsigned. */
    private static long maximum(DataLayout.Scalar scalar) {
        int unusedBits = Long.SIZE - Byte.SIZE * (int) scalar.size();
        return -1L >>> (isSigned(scalar) ? unusedBits + 1 : unusedBits);
    }

    private static boolean isSigned(DataLayout.Scalar scalar) {
        return switch (scalar) {
            case CHAR, SHORT, INT, LONG -> true;
            default -> false;
        };
    }

    /** Zero for a type that is no integer. */
    private static int integerBytes(Class<?> type) {
        return switch (type.getName()) {
            case "byte" -> Byte.BYTES;
            case "short" -> Short.BYTES;
            case "int" -> Integer.BYTES;
            case "long" -> Long.BYTES;
            default -> 0;
        };
    }
}
