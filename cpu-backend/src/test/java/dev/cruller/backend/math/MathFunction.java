package dev.cruller.backend.math;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A use of a built-in and what it must give.
 *
 * @param expression OpenCL C over a sample's x, y, z and n, with {@code t} and the int {@code k} to store results in
 * @param plain the value in double, which is precise enough for half and float and decides every edge case
 * @param precise the value for finite arguments, or null where {@code plain} rounds to the only right answer
 */
record MathFunction(
        String expression,
        Limits limits,
        ToDoubleFunction<Sample> plain,
        @Nullable Function<Sample, BigDecimal> precise) {

    /** The greatest errors that the specification allows, in ULP. */
    record Limits(double ofHalf, double ofFloat, double ofDouble) {
        static final Limits NONE = new Limits(0, 0, 0);

        double of(Format format) {
            return switch (format) {
                case HALF -> ofHalf;
                case FLOAT -> ofFloat;
                case DOUBLE -> ofDouble;
            };
        }
    }

    List<Format> formats() {
        boolean floatOnly = expression.startsWith("half_") || expression.startsWith("native_");
        return floatOnly ? List.of(Format.FLOAT) : List.of(Format.values());
    }

    List<Sample> samples(Format format, int randomCount) {
        return Sample.of(format, uses("y"), uses("n"), randomCount);
    }

    /** In ULP. It is infinite for a wrong sign, and for any departure from a value that is prescribed. */
    double error(Sample sample, double actual) {
        Format format = sample.format();
        double expected = plain.applyAsDouble(sample);
        if (precise == null || limits.of(format) == 0) {
            // An int result is not rounded to the format.
            return exactly(Double.compare(actual, expected) == 0 ? expected : format.round(expected), actual);
        }
        boolean edge = isEdge(sample.x()) || (uses("y") && isEdge(sample.y())) || (uses("n") && sample.n() == 0);
        boolean overflows = Double.isInfinite(format.round(expected));
        if (edge || isEdge(expected) || overflows || !Double.isFinite(actual)) {
            return exactly(format.round(expected), actual);
        }
        if (Math.copySign(1, actual) != Math.signum(expected)) {
            return Double.POSITIVE_INFINITY;
        }
        if (format != Format.DOUBLE) {
            return Math.abs(actual - expected) / format.ulp(expected);
        }
        BigDecimal exact = precise.apply(sample);
        BigDecimal difference = Precise.of(actual).subtract(exact).abs();
        return Precise.divide(difference, Precise.of(format.ulp(exact.doubleValue())))
                .doubleValue();
    }

    private static double exactly(double expected, double actual) {
        return Double.compare(expected, actual) == 0 ? 0 : Double.POSITIVE_INFINITY;
    }

    private static boolean isEdge(double x) {
        return x == 0 || !Double.isFinite(x);
    }

    private boolean uses(String variable) {
        return Pattern.compile("\\b" + variable + "\\b").matcher(expression).find();
    }

    @Override
    public String toString() {
        return expression;
    }
}
