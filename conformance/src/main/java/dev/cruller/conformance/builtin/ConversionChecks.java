package dev.cruller.conformance.builtin;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** {@code convert_*} between all types, with each rounding mode and with saturation, against exact arithmetic. */
final class ConversionChecks {
    private static final int SAMPLES = 48;
    private static final List<String> ROUNDINGS = List.of("", "_rte", "_rtz", "_rtp", "_rtn");
    private static final List<Double> EDGES = List.of(
            0.0,
            0.5,
            -0.5,
            1.5,
            2.5,
            -2.5,
            127.5,
            -128.5,
            255.5,
            0x1p15,
            0x1p16,
            0x1p31,
            -0x1p31,
            0x1p32,
            0x1p63,
            -0x1p63,
            0x1p64,
            1e300,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.NaN);

    private ConversionChecks() {}

    static List<BuiltInCase> all() {
        return Arrays.stream(Scalar.values())
                .map(to -> new BuiltInCase(to.name(1), s -> OverloadKernel.check(s, overloads(to))))
                .toList();
    }

    private static List<Overload> overloads(Scalar to) {
        List<Overload> overloads = new ArrayList<>();
        for (Scalar from : Scalar.values()) {
            List<String> roundings = from.isFloating() || to.isFloating() ? ROUNDINGS : List.of("");
            for (String saturation : to.isFloating() ? List.of("") : List.of("", "_sat")) {
                for (String rounding : roundings) {
                    int width = overloads.size() % 3 == 2 ? Overload.vectorWidth(overloads.size()) : 1;
                    String expression = "convert_" + to.name(width) + saturation + rounding + "(a)";
                    overloads.add(new Overload(
                            expression,
                            to,
                            List.of(from),
                            width,
                            samples(from, to, mode(rounding, to), !saturation.isEmpty())));
                }
            }
        }
        return overloads;
    }

    private static RoundingMode mode(String suffix, Scalar to) {
        return switch (suffix) {
            case "_rte" -> RoundingMode.HALF_EVEN;
            case "_rtz" -> RoundingMode.DOWN;
            case "_rtp" -> RoundingMode.CEILING;
            case "_rtn" -> RoundingMode.FLOOR;
            default -> to.isFloating() ? RoundingMode.HALF_EVEN : RoundingMode.DOWN;
        };
    }

    private static List<Sample> samples(Scalar from, Scalar to, RoundingMode mode, boolean saturate) {
        SplittableRandom random = new SplittableRandom(from.bits);
        List<Sample> samples = new ArrayList<>();
        for (int i = 0; i < SAMPLES; i++) {
            long input = from.isFloating()
                    ? from.fromDouble(
                            i < EDGES.size()
                                    ? EDGES.get(i)
                                    : Math.scalb(
                                            random.nextDouble(-1, 1),
                                            random.nextInt(0, 1 + Math.min(to.bits, from.maxExponent()))))
                    : IntegerChecks.interesting(from, random).longValue();
            Long result = to.isFloating()
                    ? Long.valueOf(toFloating(from, input, to, mode))
                    : toInteger(from, input, to, mode, saturate);
            if (result != null) {
                samples.add(new Sample(List.of(input), new Sample.Exactly(result)));
            }
        }
        return samples;
    }

    private static BigDecimal exact(Scalar type, long value) {
        return type.isFloating() ? new BigDecimal(type.toDouble(value)) : new BigDecimal(type.show(value));
    }

    /** Null where the result is the implementation's choice. */
    private static @Nullable Long toInteger(Scalar from, long input, Scalar to, RoundingMode mode, boolean saturate) {
        if (from.isFloating() && !Double.isFinite(from.toDouble(input))) {
            double special = from.toDouble(input);
            return !saturate
                    ? null
                    : (Double.isNaN(special) ? BigInteger.ZERO : special > 0 ? to.max() : to.min()).longValue();
        }
        BigInteger rounded = exact(from, input).setScale(0, mode).toBigInteger();
        if (saturate || to.saturate(rounded).equals(rounded)) {
            return to.saturate(rounded).longValue();
        }
        return from.isFloating() || to.isSigned() ? null : rounded.longValue();
    }

    private static long toFloating(Scalar from, long input, Scalar to, RoundingMode mode) {
        if (from.isFloating() && !Double.isFinite(from.toDouble(input))) {
            return to.fromDouble(from.toDouble(input));
        }
        BigDecimal value = exact(from, input);
        if (value.signum() == 0) {
            return 0L;
        }
        int exponent = from.isFloating()
                ? Math.getExponent(from.toDouble(input))
                : value.toBigInteger().abs().bitLength() - 1;
        BigDecimal ulp = new BigDecimal(Math.scalb(1.0, exponent + 1 - to.precision()));
        double rounded = value.divide(ulp, 0, mode).multiply(ulp).doubleValue();
        boolean towardsZero =
                mode == RoundingMode.DOWN || mode == (rounded > 0 ? RoundingMode.FLOOR : RoundingMode.CEILING);
        if (Math.getExponent(rounded) > to.maxExponent() && towardsZero) {
            // The largest finite value comes just before infinity.
            return to.fromDouble(Math.copySign(Double.POSITIVE_INFINITY, rounded)) - 1;
        }
        return to.fromDouble(rounded);
    }
}
