package dev.cruller.junit;

import dev.cruller.Buffer;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Compares buffers and arrays, and shows the first differences.
 *
 * <p>A tolerance counts units in the last place (ULP) of the expected value, as the OpenCL specification does. A NaN
 * equals any NaN, an infinity only itself, and the two zeros are equal.
 */
public final class BufferAssertions {
    private static final int MOST_SHOWN = 8;

    private BufferAssertions() {}

    /** Asserts that a buffer of any type holds these elements exactly. */
    public static <A> void assertBufferEquals(A expected, Buffer<A> actual) {
        Object wanted = Objects.requireNonNull(expected);
        Object found = Objects.requireNonNull(actual.read());
        switch (wanted) {
            case float[] floats -> assertBufferEquals(floats, (float[]) found, 0);
            case double[] doubles -> assertBufferEquals(doubles, (double[]) found, 0);
            default ->
                compare(
                        wanted,
                        found,
                        i -> same(Array.get(wanted, i), Array.get(found, i)) ? 0 : 1,
                        OptionalDouble.empty());
        }
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(float[] expected, Buffer<float[]> actual, double ulps) {
        assertBufferEquals(expected, actual.read(), ulps);
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(double[] expected, Buffer<double[]> actual, double ulps) {
        assertBufferEquals(expected, actual.read(), ulps);
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(float[] expected, float[] actual, double ulps) {
        compare(expected, actual, i -> error(expected[i], actual[i], Math.ulp(expected[i])), tolerance(ulps));
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(double[] expected, double[] actual, double ulps) {
        compare(expected, actual, i -> error(expected[i], actual[i], Math.ulp(expected[i])), tolerance(ulps));
    }

    private static OptionalDouble tolerance(double ulps) {
        if (ulps < 0 || !Double.isFinite(ulps)) {
            throw new IllegalArgumentException(
                    "the tolerance is " + ulps + " ULP, but must be finite and not negative");
        }
        return OptionalDouble.of(ulps);
    }

    private static double error(double expected, double actual, double ulp) {
        if (Double.isFinite(expected) && Double.isFinite(actual)) {
            return Math.abs(actual - expected) / ulp;
        }
        return Double.compare(expected, actual) == 0 ? 0 : Double.POSITIVE_INFINITY;
    }

    private static void compare(Object expected, Object actual, IntToDoubleFunction error, OptionalDouble ulps) {
        int length = Array.getLength(expected);
        if (Array.getLength(actual) != length) {
            throw new AssertionError("expected " + length + " elements, but there are " + Array.getLength(actual));
        }
        int[] wrong = IntStream.range(0, length)
                .filter(i -> error.applyAsDouble(i) > ulps.orElse(0))
                .toArray();
        if (wrong.length == 0) {
            return;
        }
        StringBuilder message = new StringBuilder(wrong.length + " of " + length + " elements differ");
        ulps.ifPresent(limit -> message.append(limit == 0 ? "" : " by more than " + inUlps(limit)));
        IntFunction<String> difference = i -> "[" + i + "] expected " + text(Array.get(expected, i)) + " but was "
                + text(Array.get(actual, i))
                + (ulps.isPresent() && Double.isFinite(error.applyAsDouble(i))
                        ? " (" + inUlps(error.applyAsDouble(i)) + ")"
                        : "");
        Arrays.stream(wrong)
                .limit(MOST_SHOWN)
                .forEach(i -> message.append("\n  ").append(difference.apply(i)));
        if (wrong.length > MOST_SHOWN) {
            int worst = Arrays.stream(wrong)
                    .boxed()
                    .max(Comparator.comparingDouble(error::applyAsDouble))
                    .orElseThrow();
            message.append("\n  and " + (wrong.length - MOST_SHOWN) + " more");
            message.append(worst > wrong[MOST_SHOWN - 1] ? ", of which the worst is " + difference.apply(worst) : "");
        }
        throw new AssertionError(message.toString());
    }

    private static String inUlps(double ulps) {
        return (ulps < 1e9 && ulps == Math.rint(ulps) ? Long.toString((long) ulps) : Float.toString((float) ulps))
                + " ULP";
    }

    private static boolean same(@Nullable Object expected, @Nullable Object actual) {
        return Objects.equals(content(expected), content(actual));
    }

    private static String text(@Nullable Object element) {
        return String.valueOf(content(element));
    }

    /** A record compares and prints the arrays of a struct by identity, so they become lists. */
    private static @Nullable Object content(@Nullable Object value) {
        if (value instanceof Record) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (RecordComponent member : value.getClass().getRecordComponents()) {
                members.put(member.getName(), content(ReflectionSupport.invokeMethod(member.getAccessor(), value)));
            }
            return members;
        }
        return value != null && value.getClass().isArray()
                ? IntStream.range(0, Array.getLength(value))
                        .mapToObj(i -> content(Array.get(value, i)))
                        .toList()
                : value;
    }
}
