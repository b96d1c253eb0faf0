package dev.cruller.junit;

import dev.cruller.Buffer;
import dev.cruller.Image;
import java.util.Objects;

/**
 * Compares buffers, arrays and images, and shows the first differences.
 *
 * <p>A tolerance is a {@link Tolerance}, or a bare number of units in the last place (ULP) of the expected value. A NaN
 * equals any NaN, an infinity only itself, and the two zeros are equal. A message comes first in the failure.
 *
 * <p>A failure saves the launch that wrote the first wrong element, and ends with the command that explains it.
 */
public final class BufferAssertions {
    private BufferAssertions() {}

    /** Asserts that a buffer of any type holds these elements exactly. */
    public static <A> void assertBufferEquals(A expected, Buffer<A> actual) {
        assertBufferEquals(expected, actual, "");
    }

    /** Asserts that a buffer of any type holds these elements exactly. */
    public static <A> void assertBufferEquals(A expected, Buffer<A> actual, String message) {
        compare(expected, actual, Tolerance.EXACT, message);
    }

    /** Asserts that each element of a buffer is within so many ULP. */
    public static void assertBufferEquals(float[] expected, Buffer<float[]> actual, double ulps) {
        assertBufferEquals(expected, actual, Tolerance.ulps(ulps));
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(float[] expected, Buffer<float[]> actual, Tolerance tolerance) {
        assertBufferEquals(expected, actual, tolerance, "");
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(
            float[] expected, Buffer<float[]> actual, Tolerance tolerance, String message) {
        compare(expected, actual, tolerance, message);
    }

    /** Asserts that each element of a buffer is within so many ULP. */
    public static void assertBufferEquals(double[] expected, Buffer<double[]> actual, double ulps) {
        assertBufferEquals(expected, actual, Tolerance.ulps(ulps));
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(double[] expected, Buffer<double[]> actual, Tolerance tolerance) {
        assertBufferEquals(expected, actual, tolerance, "");
    }

    /** Asserts that each element of a buffer is within a tolerance. */
    public static void assertBufferEquals(
            double[] expected, Buffer<double[]> actual, Tolerance tolerance, String message) {
        compare(expected, actual, tolerance, message);
    }

    /** Asserts that each element of an array is within so many ULP. */
    public static void assertBufferEquals(float[] expected, float[] actual, double ulps) {
        assertBufferEquals(expected, actual, Tolerance.ulps(ulps));
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(float[] expected, float[] actual, Tolerance tolerance) {
        assertBufferEquals(expected, actual, tolerance, "");
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(float[] expected, float[] actual, Tolerance tolerance, String message) {
        new ElementComparison(expected, actual, tolerance).verify(actual, message);
    }

    /** Asserts that each element of an array is within so many ULP. */
    public static void assertBufferEquals(double[] expected, double[] actual, double ulps) {
        assertBufferEquals(expected, actual, Tolerance.ulps(ulps));
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(double[] expected, double[] actual, Tolerance tolerance) {
        assertBufferEquals(expected, actual, tolerance, "");
    }

    /** Asserts that each element of an array is within a tolerance. */
    public static void assertBufferEquals(double[] expected, double[] actual, Tolerance tolerance, String message) {
        new ElementComparison(expected, actual, tolerance).verify(actual, message);
    }

    /** Asserts that an image holds these pixels exactly; see {@link #assertImageEquals(Object, Image, Tolerance)}. */
    public static void assertImageEquals(Object expected, Image actual) {
        assertImageEquals(expected, actual, "");
    }

    /** Asserts that an image holds these pixels exactly; see {@link #assertImageEquals(Object, Image, Tolerance)}. */
    public static void assertImageEquals(Object expected, Image actual, String message) {
        assertImageEquals(expected, actual, Tolerance.EXACT, message);
    }

    /**
     * Asserts that each channel of each pixel is within a tolerance.
     *
     * @param expected an image of the same format and size, or an array of pixels as {@link Image#write} takes it
     * @param tolerance in the numbers that the format stores: 1 is one step of 255 in a {@code UNORM_INT8} channel
     */
    public static void assertImageEquals(Object expected, Image actual, Tolerance tolerance) {
        assertImageEquals(expected, actual, tolerance, "");
    }

    /** As {@link #assertImageEquals(Object, Image, Tolerance)}, with a message. */
    public static void assertImageEquals(Object expected, Image actual, Tolerance tolerance, String message) {
        PixelComparison.of(expected, actual, tolerance).verify(actual, message);
    }

    private static <A> void compare(A expected, Buffer<A> actual, Tolerance tolerance, String message) {
        new ElementComparison(Objects.requireNonNull(expected), Objects.requireNonNull(actual.read()), tolerance)
                .verify(actual, message);
    }
}
