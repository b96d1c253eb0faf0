package dev.cruller;

import dev.cruller.ir.DataLayout;
import dev.cruller.runtime.Cl;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the argument for a scalar, vector or struct parameter into its bytes. */
final class Values {
    private Values() {}

    static MemorySegment encode(@Nullable Object value, DataLayout layout) {
        if (value instanceof MemorySegment bytes) {
            if (bytes.byteSize() != layout.size()) {
                throw new OpenClException(
                        Cl.CL_INVALID_ARG_SIZE,
                        "it has " + layout.size() + " bytes, but the segment has " + bytes.byteSize());
            }
            return bytes;
        }
        MemorySegment bytes = MemorySegment.ofArray(new byte[Math.toIntExact(layout.size())]);
        if (layout instanceof DataLayout.Scalar scalar) {
            ScalarCodec.store(bytes, 0, scalar, Codec.isReal(scalar) ? real(value, scalar) : integer(value, scalar));
        } else if (value != null && (value instanceof Record || value.getClass().isArray())) {
            Codec.of(value.getClass(), layout, "the value").write(bytes, 0, value);
        } else {
            String wanted = layout instanceof DataLayout.Vector ? "an array or a record" : "a record";
            throw Codec.mismatch("it takes " + wanted + ", not " + describe(value));
        }
        return bytes;
    }

    static String describe(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        return value instanceof Number
                ? "the " + value.getClass().getSimpleName() + " " + value
                : withArticle(value instanceof List ? List.class : value.getClass());
    }

    static String withArticle(Class<?> type) {
        String name = type.isAnonymousClass() ? type.getName() : type.getSimpleName();
        return ("AEIOUaeiou".indexOf(name.charAt(0)) < 0 ? "a " : "an ") + name;
    }

    private static long integer(@Nullable Object value, DataLayout.Scalar scalar) {
        boolean unsignedLong = scalar == DataLayout.Scalar.ULONG || scalar == DataLayout.Scalar.ADDRESS;
        // Java has no unsigned types, so an integer of the same width carries its bits.
        if (value instanceof Number number && wholeBytes(number) == scalar.size()) {
            return number.longValue();
        }
        if (value instanceof BigInteger big) {
            if (big.bitLength() == Long.SIZE && big.signum() > 0 && unsignedLong) {
                return big.longValue();
            }
            if (big.bitLength() >= Long.SIZE) {
                throw ScalarCodec.outOfRange(big, scalar);
            }
            return ScalarCodec.inRange(big.longValue(), scalar);
        }
        if (value instanceof Character character) {
            return ScalarCodec.inRange(character.charValue(), scalar);
        }
        if (value instanceof Number number && isWhole(number)) {
            return ScalarCodec.inRange(number.longValue(), scalar);
        }
        throw Codec.mismatch("it takes an integer, not " + describe(value));
    }

    private static long real(@Nullable Object value, DataLayout.Scalar scalar) {
        if (!(value instanceof Number number)
                || !(isWhole(number) || number instanceof Float || number instanceof Double)) {
            throw Codec.mismatch("it takes a number, not " + describe(value));
        }
        if (number instanceof Float single && scalar != DataLayout.Scalar.DOUBLE) {
            return ScalarCodec.floatBits(single, scalar);
        }
        double held = scalar == DataLayout.Scalar.DOUBLE ? number.doubleValue() : number.floatValue();
        boolean exact = isWhole(number)
                ? held < 0x1p63 && (long) held == number.longValue()
                : Double.compare(held, number.doubleValue()) == 0;
        if (!exact) {
            String cast = scalar == DataLayout.Scalar.DOUBLE ? "double" : "float";
            throw Codec.mismatch("it cannot hold " + describe(value) + " exactly; cast it to " + cast);
        }
        return scalar == DataLayout.Scalar.DOUBLE
                ? Double.doubleToRawLongBits(held)
                : ScalarCodec.floatBits((float) held, scalar);
    }

    private static boolean isWhole(Number number) {
        return wholeBytes(number) > 0;
    }

    /** Zero for a number that is none of Java's integers. */
    private static int wholeBytes(Number number) {
        return switch (number) {
            case Byte _ -> Byte.BYTES;
            case Short _ -> Short.BYTES;
            case Integer _ -> Integer.BYTES;
            case Long _ -> Long.BYTES;
            default -> 0;
        };
    }
}
