package dev.cruller.backend.math;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The functions that Java lacks or defines otherwise, in double, with the edge cases of the specification. */
final class Specified {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private Specified() {}

    static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    static double round(double x) {
        return Math.abs(x - trunc(x)) >= 0.5 ? trunc(x) + Math.signum(x) : trunc(x);
    }

    static double fract(Sample s) {
        double x = s.x();
        return x == 0 || Double.isInfinite(x)
                ? Math.copySign(0, x)
                : Math.min(x - Math.floor(x), s.format().next(1, 0));
    }

    static double modf(double x) {
        return Math.copySign(Double.isInfinite(x) ? 0 : x - trunc(x), x);
    }

    static double fmax(double x, double y) {
        return x < y || Double.isNaN(x) ? y : x;
    }

    static double fmin(double x, double y) {
        return y < x || Double.isNaN(x) ? y : x;
    }

    static double maxmag(double x, double y) {
        return Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y);
    }

    static double minmag(double x, double y) {
        return Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : fmin(x, y);
    }

    /** The exact sum, rounded to odd in double, so that rounding it again to a narrower format is right. */
    static double fma(Sample s) {
        double nearest = Math.fma(s.x(), s.y(), s.z());
        if (s.format() == Format.DOUBLE || !Double.isFinite(nearest) || (Double.doubleToLongBits(nearest) & 1) != 0) {
            return nearest;
        }
        int side = Precise.of(s.x() * s.y()).add(Precise.of(s.z())).compareTo(Precise.of(nearest));
        return side == 0 ? nearest : Math.nextAfter(nearest, side * INFINITY);
    }

    static double logb(double x) {
        if (x == 0 || !Double.isFinite(x)) {
            return StrictMath.log(Math.abs(x));
        }
        return Math.abs(x) < 1 ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x);
    }

    static int frexpExponent(double x) {
        return Double.isFinite(logb(x)) ? (int) logb(x) + 1 : 0;
    }

    /** The low seven bits of the nearest quotient, with its sign. */
    static int quotientBits(double x, double y) {
        if (Double.isNaN(Math.IEEEremainder(x, y)) || Double.isInfinite(y)) {
            return 0;
        }
        BigDecimal quotient = Precise.of(x).divide(Precise.of(y), 0, RoundingMode.HALF_EVEN);
        return quotient.toBigInteger().remainder(BigInteger.valueOf(128)).intValue();
    }

    static double pow(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
    }

    static double powr(double x, double y) {
        boolean indeterminate = y == 0 && (x == 0 || !Double.isFinite(x));
        return x < 0 || indeterminate ? Double.NaN : StrictMath.pow(Math.abs(x), y);
    }

    static double rootn(double x, int n) {
        double magnitude = StrictMath.pow(Math.abs(x), 1.0 / n);
        return n % 2 != 0 ? Math.copySign(magnitude, x) : n == 0 || x < 0 ? Double.NaN : magnitude;
    }

    static double sinpi(double x) {
        double r = Math.IEEEremainder(x, 2);
        double folded = Math.abs(r) > 0.5 ? Math.copySign(1, r) - r : r;
        return folded == 0 ? Math.copySign(0, x) : StrictMath.sin(folded * Math.PI);
    }

    static double cospi(double x) {
        return StrictMath.sin((0.5 - Math.abs(Math.IEEEremainder(x, 2))) * Math.PI);
    }

    static double asinh(double x) {
        return x == 0 || !Double.isFinite(x) ? x : Precise.asinh(Precise.of(x)).doubleValue();
    }

    static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x == 1 ? 0 : Double.isFinite(x) ? Precise.acosh(Precise.of(x)).doubleValue() : x;
    }

    static double atanh(double x) {
        return x == 0 ? x : (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2;
    }

    static double erf(double x) {
        return x == 0 || !Double.isFinite(x)
                ? Math.signum(x)
                : Precise.erf(Precise.of(x)).doubleValue();
    }

    static double erfc(double x) {
        return Double.isFinite(x) ? Precise.erfc(Precise.of(x)).doubleValue() : 1 - Math.signum(x);
    }

    static double tgamma(double x) {
        if (x == 0) {
            return 1 / x;
        }
        if (gammaSign(x) == 0) {
            return Double.NaN;
        }
        return x == INFINITY ? x : Precise.tgamma(Precise.of(x)).doubleValue();
    }

    static double lgamma(double x) {
        if (gammaSign(x) == 0 || x == INFINITY) {
            return Double.isNaN(x) ? x : INFINITY;
        }
        return x == 1 || x == 2 ? 0 : Precise.lgamma(Precise.of(x)).doubleValue();
    }

    static int gammaSign(double x) {
        return x > 0 ? 1 : (int) Math.signum(sinpi(x));
    }
}
