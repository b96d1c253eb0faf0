package dev.cruller.backend.math;

import java.util.Locale;

/** A floating-point type of OpenCL C. Its values are held as doubles. */
enum Format {
    HALF(11, 15),
    FLOAT(24, 127),
    DOUBLE(53, 1023);

    final int precision;
    final int maxExponent;

    Format(int precision, int maxExponent) {
        this.precision = precision;
        this.maxExponent = maxExponent;
    }

    /** The gap between the values on either side of a real number. */
    double ulp(double x) {
        return Math.scalb(1.0, Math.clamp(Math.getExponent(x), 1 - maxExponent, maxExponent) - precision + 1);
    }

    double max() {
        return Math.scalb(2 - ulp(1), maxExponent);
    }

    /** The nearest value, and the even one on a tie. */
    double round(double x) {
        double rounded = Math.rint(x / ulp(x)) * ulp(x);
        return Math.abs(rounded) > max() ? Math.copySign(Double.POSITIVE_INFINITY, x) : rounded;
    }

    double next(double x, double toward) {
        if (Double.isNaN(x) || Double.isNaN(toward) || x == toward) {
            return x == toward ? toward : Double.NaN;
        }
        if (Double.isInfinite(x)) {
            return Math.copySign(max(), x);
        }
        double inside = Math.abs(x) > Math.abs(Math.nextAfter(x, toward)) ? Math.nextAfter(x, toward) : x;
        double next = round(x + Math.copySign(ulp(inside), toward - x));
        return next == 0 ? Math.copySign(0, x) : next;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
