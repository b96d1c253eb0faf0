package dev.cruller.backend.math;

import static dev.cruller.backend.launch.CodeSettings.MathOption.DENORMALS_MAY_FLUSH;
import static dev.cruller.backend.launch.CodeSettings.MathOption.EXACT_DIVISION;
import static dev.cruller.backend.launch.CodeSettings.MathOption.UNSAFE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeSettings.MathOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under the worst precision, results come near their limits and never pass them, alike on scalar and vector code. */
@Tag("slow")
class WorstPrecisionTest {
    private static final int SAMPLES = Integer.getInteger("cruller.test.samples", 60);

    static Stream<MathFunction> inexactFunctions() {
        return MathFunctions.all().stream()
                .filter(function -> function.precise() != null
                        && function.formats().size() > 1
                        && !function.expression().contains("lgamma"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("inexactFunctions")
    void aFunctionUsesUpItsLimit(MathFunction function) {
        for (Format format : function.formats()) {
            List<Sample> samples = function.samples(format, SAMPLES);
            double[] results = Device.evaluateWorst(function.expression(), format, samples);
            double limit = function.limits().of(format);
            double worst = 0;
            for (int i = 0; i < results.length; i++) {
                double error = function.error(samples.get(i), results[i]);
                assertTrue(error <= limit, samples.get(i) + " gave " + results[i] + ": " + error + " ULP");
                worst = Math.max(worst, error);
            }
            assertTrue(format == Format.DOUBLE || worst > limit - 0.5, format + " errs by only " + worst);
        }
    }

    @Test
    void aQuotientIsUpToTwoAndAHalfUlpOffUnlessItMustBeExact() {
        assertErrs(2.4, 2.5, "1.7f / x", 1, 1000, ulps(x -> 1.7f / x));
        assertTrue(Arrays.stream(results("x / y", between(1, 1000))).noneMatch(quotient -> quotient == 1));
        assertErrs(0, 0.5, "1.7f / x", 1, 1000, ulps(x -> 1.7f / x), EXACT_DIVISION);
        assertErrs(0, 0.5, "sqrt(x)", 1, 1000, ulps(Math::sqrt), EXACT_DIVISION);
        assertErrs(0, 0.5, "x * 1.7f + 0.0f", 1, 1000, ulps(x -> x * 1.7f));
    }

    @Test
    void vectorsAndGeometryErrToo() {
        assertErrs(2.9, 3, "exp((T3) x).z", -20, 20, ulps(StrictMath::exp));
        assertErrs(4.1, 4.25, "length((T3) x)", 1, 1000, ulps(x -> x * Math.sqrt(3)));
        assertErrs(4, 5, "normalize((T3) (x, 1, 0)).x", 1, 9, ulps(x -> x / Math.hypot(x, 1)));
    }

    /** The figures are those of an NVIDIA H200. */
    @Test
    void nativeFunctionsErrAsOnAGpu() {
        assertErrs(3e-7, 3.4e-7, "native_sin(x)", 0.1, 3, absolute(StrictMath::sin));
        assertErrs(0.009, 0.01, "native_sin(x)", 1000, 100_000, absolute(StrictMath::sin));
        assertErrs(14, 15, "native_exp(x)", -20, 20, ulps(StrictMath::exp));
        assertErrs(400, 431, "native_log(x)", 0.5, 0.999, ulps(StrictMath::log));
        assertErrs(4000, 8192, "half_sin(x)", 1000, 65_536, ulps(StrictMath::sin));
        assertErrs(4, 8192, "half_powr(x, 2.5f)", 1, 1000, ulps(x -> StrictMath.pow(x, 2.5)));
    }

    @Test
    void unsafeMathHasTheWiderLimits() {
        assertErrs(0x1.fp-12, 0x1p-11, "cos(x)", -3, 3, absolute(StrictMath::cos), UNSAFE);
        assertErrs(0x1p-22, 0x1p-21, "log(x)", 0.5, 2, absolute(StrictMath::log), UNSAFE);
        assertErrs(22, 23, "exp(x)", 10, 10.4, ulps(StrictMath::exp), UNSAFE);
        assertErrs(8191, 8192, "pow(x, 2.5f)", 1, 1000, ulps(x -> StrictMath.pow(x, 2.5)), UNSAFE);
    }

    @Test
    void denormalsFlushOnlyWhereTheyMay() {
        List<Sample> tiny = List.of(new Sample(Format.FLOAT, -0x1p-70, 0x1p-70, 0x1p-140, 512));
        assertEquals(-0x1p-140, results("x * y", tiny)[0]);
        assertEquals(-0.0, results("x * y", tiny, DENORMALS_MAY_FLUSH)[0]);
        assertEquals(
                0,
                results(
                        "as_float(n) * 0x1p100f + (as_float(n) > 0) + sqrt((T3) as_float(n)).y",
                        tiny,
                        DENORMALS_MAY_FLUSH)[0]);
        assertEquals(512, results("as_int(select(x, as_float(n), 1))", tiny, DENORMALS_MAY_FLUSH)[0]);
        assertEquals(0, results("native_sqrt(z)", tiny)[0]);
    }

    private interface Deviation {
        double of(double argument, double result);
    }

    private static Deviation absolute(DoubleUnaryOperator exact) {
        return (x, result) -> Math.abs(result - exact.applyAsDouble(x));
    }

    private static Deviation ulps(DoubleUnaryOperator exact) {
        return (x, result) -> absolute(exact).of(x, result) / Format.FLOAT.ulp(exact.applyAsDouble(x));
    }

    private static void assertErrs(
            double least,
            double most,
            String expression,
            double from,
            double to,
            Deviation error,
            MathOption... options) {
        List<Sample> samples = between(from, to);
        double[] results = results(expression, samples, options);
        double worst = IntStream.range(0, results.length)
                .mapToDouble(i -> error.of(samples.get(i).x(), results[i]))
                .max()
                .orElseThrow();
        assertTrue(least <= worst && worst <= most, expression + " errs by " + worst);
    }

    private static List<Sample> between(double from, double to) {
        return IntStream.rangeClosed(0, 250)
                .mapToDouble(i -> (float) (from + (to - from) * i / 250))
                .mapToObj(x -> new Sample(Format.FLOAT, x, x, 0, 0))
                .toList();
    }

    private static double[] results(String expression, List<Sample> samples, MathOption... options) {
        return Device.evaluateWorst(expression, Format.FLOAT, samples, options);
    }
}
