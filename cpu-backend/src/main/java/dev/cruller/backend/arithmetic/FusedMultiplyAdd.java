package dev.cruller.backend.arithmetic;

/** {@link Math#fma} for processors that lack the instruction, where the JDK computes it with {@code BigDecimal}. */
public final class FusedMultiplyAdd {
    /** Both ways give the same bits, so a wrong guess only costs time. */
    public static final boolean IS_NATIVE = isQuick();

    private static final long SLOW_NANOS = 3000;

    /** Enough that a slow clock, as some virtual machines have, does not count. */
    private static final int CALLS = 16;

    /** Within these exponents, no step below overflows or loses bits to underflow. */
    private static final int WIDEST_FACTOR = 450;

    private static final int WIDEST_ADDEND = 2 * WIDEST_FACTOR;

    private static final long BELOW_FLOAT_TIE = (1L << 28) - 1;

    private FusedMultiplyAdd() {}

    /** The JVM does not say which way it takes. With these numbers, the slow one needs thousands of digits. */
    private static boolean isQuick() {
        for (int attempt = 0; attempt < 5; attempt++) {
            long start = System.nanoTime();
            double sum = 1e300;
            for (int i = 0; i < CALLS; i++) {
                sum = Math.fma(1e-300, 1e-300, sum);
            }
            if (sum > 0 && System.nanoTime() - start < CALLS * SLOW_NANOS) {
                return true;
            }
        }
        return false;
    }

    /** The product is exact as a double. Rounding twice does harm only if the sum looks like a tie between floats. */
    public static float fma(float a, float b, float c) {
        double product = (double) a * b;
        double sum = product + c;
        return (float) ((Double.doubleToRawLongBits(sum) & BELOW_FLOAT_TIE) != 0 ? sum : sumRoundedToOdd(product, c));
    }

    /** Boldo and Melquiond's emulation: the product and the sum are split exactly, and the low parts rounded to odd. */
    public static double fma(double a, double b, double c) {
        if (a == 0 || b == 0) {
            return a * b + c;
        }
        if (Math.abs(Math.getExponent(a)) > WIDEST_FACTOR
                || Math.abs(Math.getExponent(b)) > WIDEST_FACTOR
                || (c != 0 && Math.abs(Math.getExponent(c)) > WIDEST_ADDEND)) {
            return Math.fma(a, b, c);
        }
        double product = a * b;
        double aHigh = upperHalf(a);
        double bHigh = upperHalf(b);
        double aLow = a - aHigh;
        double bLow = b - bHigh;
        double productError = (aHigh * bHigh - product + aHigh * bLow + aLow * bHigh) + aLow * bLow;
        double sum = c + product;
        return sum + sumRoundedToOdd(error(c, product, sum), productError);
    }

    private static double upperHalf(double value) {
        double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    }

    /** What rounding took from a sum. */
    private static double error(double a, double b, double sum) {
        double ofB = sum - a;
        return (a - (sum - ofB)) + (b - ofB);
    }

    /** An inexact sum becomes the neighbour with an odd last bit, so that a second rounding comes out right. */
    private static double sumRoundedToOdd(double a, double b) {
        double sum = a + b;
        double error = error(a, b, sum);
        long bits = Double.doubleToRawLongBits(sum);
        long truncated = bits - ((bits ^ Double.doubleToRawLongBits(error)) >>> 63);
        return Math.abs(error) > 0 ? Double.longBitsToDouble(truncated | 1) : sum;
    }
}
