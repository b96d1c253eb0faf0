package dev.cruller.junit;

import java.util.ArrayList;
import java.util.List;

/**
 * How far a number may lie from the expected one. {@link #or} combines kinds, as a result near zero needs:
 *
 * <pre>{@code
 * assertBufferEquals(expected, sums, Tolerance.relative(1e-5).or(Tolerance.absolute(1e-6)));
 * }</pre>
 *
 * <p>Under any tolerance, a NaN equals any NaN, an infinity only itself, and the two zeros are equal.
 */
public final class Tolerance {
    static final Tolerance EXACT = new Tolerance(0, 0, 0);

    /** Numbers that are further apart than this have few digits in common, and a count says nothing. */
    private static final double MOST_ULPS_SHOWN = 1e6;

    private final double ulps;
    private final double absolute;
    private final double relative;

    private Tolerance(double ulps, double absolute, double relative) {
        this.ulps = ulps;
        this.absolute = absolute;
        this.relative = relative;
    }

    /** So many units in the last place (ULP) of the expected value, as the OpenCL specification counts errors. */
    public static Tolerance ulps(double ulps) {
        return new Tolerance(valid(ulps), 0, 0);
    }

    /** A difference of this size. */
    public static Tolerance absolute(double difference) {
        return new Tolerance(0, valid(difference), 0);
    }

    /** A difference of this fraction of the expected value. */
    public static Tolerance relative(double fraction) {
        return new Tolerance(0, 0, valid(fraction));
    }

    /** Allows whatever this or the other allows. */
    public Tolerance or(Tolerance other) {
        return new Tolerance(
                Math.max(ulps, other.ulps), Math.max(absolute, other.absolute), Math.max(relative, other.relative));
    }

    @Override
    public String toString() {
        List<String> limits = new ArrayList<>();
        if (ulps > 0) {
            limits.add(spell(ulps) + " ULP");
        }
        if (absolute > 0) {
            limits.add(spell(absolute));
        }
        if (relative > 0) {
            limits.add(spell(relative) + " of the expected value");
        }
        return limits.isEmpty() ? "0" : String.join(" and ", limits);
    }

    boolean isExact() {
        return ulps == 0 && absolute == 0 && relative == 0;
    }

    /** Zero if the actual number is allowed, and otherwise the more the further it is off. */
    double excess(double expected, double actual, double ulp) {
        if (!Double.isFinite(expected) || !Double.isFinite(actual)) {
            return Double.compare(expected, actual) == 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        double difference = Math.abs(actual - expected);
        double allowed = Math.max(absolute, relative * Math.abs(expected));
        return difference <= allowed || difference / ulp <= ulps ? 0 : difference / Math.max(allowed, ulp);
    }

    /** The difference in this tolerance's terms, in brackets; empty if it has no size. */
    String describe(double expected, double actual, double ulp) {
        double difference = Math.abs(actual - expected);
        if (!Double.isFinite(difference)) {
            return "";
        }
        if (absolute == 0 && relative == 0 && difference / ulp <= MOST_ULPS_SHOWN) {
            return " (" + spell(difference / ulp) + " ULP)";
        }
        String size = " (off by " + spell(difference);
        if (expected == 0) {
            return size + (absolute == 0 && !isExact() ? "; only an absolute tolerance allows that at zero)" : ")");
        }
        return size + (relative > 0 ? ", or " + spell(difference / Math.abs(expected)) + " of it)" : ")");
    }

    private static double valid(double limit) {
        if (limit < 0 || !Double.isFinite(limit)) {
            throw new IllegalArgumentException("the tolerance is " + limit + ", but must be finite and not negative");
        }
        return limit;
    }

    private static String spell(double number) {
        if (number < 1e9 && number == Math.rint(number)) {
            return Long.toString((long) number);
        }
        boolean fitsFloat = number >= Float.MIN_NORMAL && number <= Float.MAX_VALUE;
        return fitsFloat ? Float.toString((float) number) : Double.toString(number);
    }
}
