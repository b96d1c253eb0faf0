package dev.cruller.backend.arithmetic;

/** The operations that the JVM has no instruction for. Generated code calls them. */
public final class Arithmetic {
    private static final double TWO_TO_63 = 0x1p63;

    private Arithmetic() {}

    public static int multiplyHigh(int a, int b) {
        return (int) (((long) a * b) >> 32);
    }

    public static int unsignedMultiplyHigh(int a, int b) {
        return (int) ((Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b)) >> 32);
    }

    public static long minUnsigned(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? a : b;
    }

    public static long maxUnsigned(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? b : a;
    }

    // Halving keeps the lost bit, so that the one rounding still sees it.
    public static float unsignedToFloat(long value) {
        return value >= 0 ? (float) value : (float) ((value >>> 1) | (value & 1)) * 2;
    }

    public static double unsignedToDouble(long value) {
        return value >= 0 ? (double) value : (double) ((value >>> 1) | (value & 1)) * 2;
    }

    public static int toUnsignedInt(double value) {
        return (int) Math.min(Math.max((long) value, 0), 0xffffffffL);
    }

    public static long toUnsignedLong(double value) {
        return value >= TWO_TO_63 ? (long) (value - TWO_TO_63) ^ Long.MIN_VALUE : Math.max((long) value, 0);
    }

    public static float floor(float value) {
        return (float) Math.floor(value);
    }

    /** The sum makes a NaN quiet, which {@link Math#floor} does only once it is compiled. */
    public static double floor(double value) {
        return Math.floor(value + -0.0);
    }

    public static float fromHalf(int bits) {
        return Float.float16ToFloat((short) bits);
    }

    public static int toHalf(float value) {
        return Float.floatToFloat16(value) & 0xffff;
    }

    /** Rounds to odd on the way through float, which makes the second rounding the only one that counts. */
    public static int toHalf(double value) {
        float near = (float) value;
        int bits = Float.floatToRawIntBits(near);
        if (near != value && !Double.isNaN(value)) {
            bits = (Math.abs(near) > Math.abs(value) ? bits - 1 : bits) | 1;
        }
        return toHalf(Float.intBitsToFloat(bits));
    }
}
