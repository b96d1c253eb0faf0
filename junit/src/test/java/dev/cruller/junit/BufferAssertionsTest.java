package dev.cruller.junit;

import static dev.cruller.junit.BufferAssertions.assertBufferEquals;
import static dev.cruller.junit.BufferAssertions.assertImageEquals;
import static dev.cruller.junit.Tolerance.absolute;
import static dev.cruller.junit.Tolerance.relative;
import static dev.cruller.junit.Tolerance.ulps;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Buffer;
import dev.cruller.Context;
import dev.cruller.Image;
import dev.cruller.ImageFormat;
import dev.cruller.ImageShape;
import dev.cruller.Region;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@CrullerTest
class BufferAssertionsTest {
    private static String failureOf(Executable assertion) {
        return assertThrows(AssertionError.class, assertion).getMessage();
    }

    @Test
    void theToleranceCountsUnitsInTheLastPlace(Context context) {
        float[] floats = {1, 1 + 3 * 0x1p-23f, Float.MIN_VALUE};
        assertBufferEquals(new float[] {1, 1, 0}, context.buffer(floats), 3);
        assertEquals(
                "1 of 3 elements differ by more than 2.5 ULP\n  [1] expected 1.0 but was 1.0000004 (3 ULP)",
                failureOf(() -> assertBufferEquals(new float[] {1, 1, 0}, floats, 2.5)));
        double[] doubles = {-8 - 2 * 0x1p-49};
        assertBufferEquals(new double[] {-8}, context.buffer(doubles), 2);
        assertTrue(failureOf(() -> assertBufferEquals(new double[] {-8}, context.buffer(doubles)))
                .endsWith("(2 ULP)"));
    }

    @ParameterizedTest
    @CsvSource({
        "NaN, NaN, true",
        "0, -0, true",
        "Infinity, Infinity, true",
        "NaN, 1, false",
        "1, NaN, false",
        "Infinity, -Infinity, false",
        "3.4028235e38, Infinity, false"
    })
    void noToleranceBridgesSpecialValues(float expected, float actual, boolean equal) {
        Executable assertion = () -> assertBufferEquals(new float[] {expected}, new float[] {actual}, equal ? 0 : 1e30);
        if (equal) {
            assertDoesNotThrow(assertion);
        } else {
            assertTrue(failureOf(assertion).startsWith("1 of 1 elements differ"));
        }
    }

    @Test
    void aResultNearZeroNeedsAnAbsoluteTolerance(Context context) {
        float[] expected = {0, 1000};
        Buffer<float[]> actual = context.buffer(new float[] {-2e-7f, 1000.5f});
        assertEquals("""
                1 of 2 elements differ by more than 0.001 of the expected value
                  [0] expected 0.0 but was -2.0E-7 (off by 2.0E-7; only an absolute tolerance allows that at zero)""", failureOf(() -> assertBufferEquals(expected, actual, relative(1e-3))));
        assertFalse(failureOf(() -> assertBufferEquals(expected, actual, 4)).contains("E38"));
        assertEquals(
                """
                sums ==> 1 of 2 elements differ by more than 1.0E-6 and 1.0E-4 of the expected value
                  [1] expected 1000.0 but was 1000.5 (off by 0.5, or 5.0E-4 of it)""",
                failureOf(() ->
                        assertBufferEquals(expected, actual, relative(1e-4).or(absolute(1e-6)), "sums")));
        assertBufferEquals(expected, actual, relative(1e-3).or(absolute(1e-6)));
        assertBufferEquals(expected, actual, absolute(0.5));
        // A float near 1000 has steps of 2^-14.
        assertBufferEquals(expected, actual, ulps(1 << 13).or(absolute(1e-6)));
        failureOf(() -> assertBufferEquals(expected, actual, ulps((1 << 13) - 1).or(absolute(1e-6))));
        failureOf(() -> assertBufferEquals(new double[] {1}, new double[] {Double.NaN}, absolute(1e300)));
        assertThrows(IllegalArgumentException.class, () -> relative(-1));
    }

    @Test
    void theMessageComesFirst(Context context) {
        assertEquals(
                "bins ==> 1 of 1 elements differ\n  [0] expected 1 but was 0",
                failureOf(() -> assertBufferEquals(new int[] {1}, context.buffer(new int[1]), "bins")));
    }

    @Test
    void imagesAreComparedByPixel(Context context) {
        Image image = context.image(ImageFormat.RGBA8, ImageShape.of(3, 2));
        image.fill(1, 0, 128 / 255.0, 1);
        Image other = context.image(ImageFormat.RGBA8, ImageShape.of(3, 2));
        other.fill(1, 0, 128 / 255.0, 1);
        assertImageEquals(other, image);

        image.region(Region.of(2, 1, 1, 1)).fill(1, 0, 127 / 255.0, 1);
        String difference = "pixel (2, 1) expected (255, 0, 128, 255) but was (255, 0, 127, 255)";
        assertEquals(
                "blur ==> 1 of 6 pixels differ\n  " + difference,
                failureOf(() -> assertImageEquals(other, image, "blur")));
        assertImageEquals(other, image, absolute(1));
        int[] lastTwo = {0xff8000ff, 0xff8000ff};
        assertEquals(
                "1 of 2 pixels differ\n  " + difference,
                failureOf(() -> assertImageEquals(lastTwo, image.region(Region.of(1, 1, 2, 1)))));

        assertEquals("expected 2 pixels, but there are 6", failureOf(() -> assertImageEquals(lastTwo, image)));
        Image turned = context.image(ImageFormat.RGBA8, ImageShape.of(2, 3));
        assertTrue(failureOf(() -> assertImageEquals(turned, image)).startsWith("expected an image of "));
        assertThrows(IllegalArgumentException.class, () -> assertImageEquals(new float[24], image));
        assertThrows(IllegalArgumentException.class, () -> assertImageEquals(new byte[23], image));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            R    | SNORM_INT8         | -1   | (-127)
            R    | UNORM_INT16        | 1    | (65535)
            RG   | SIGNED_INT16       | -5   | (-5, 0)
            R    | UNSIGNED_INT32     | 4e9  | (4000000000)
            R    | HALF_FLOAT         | -1.5 | (-1.5)
            RGB  | UNORM_SHORT_565    | 1    | (31, 0, 31)
            RGB  | UNORM_INT_101010   | 1    | (1023, 0, 1023)
            RGBA | UNORM_INT_101010_2 | 1    | (1023, 0, 1023, 3)
            """)
    void channelsAreTheNumbersThatAreStored(
            ImageFormat.Order order, ImageFormat.Type type, double red, String stored, Context context) {
        Image image =
                context.image(new ImageFormat(order, type), ImageShape.of(1, 1).withLayers(1));
        image.fill(red, 0, 1, 1);
        String message = failureOf(() -> assertImageEquals(new byte[(int) image.byteSize()], image));
        assertTrue(message.contains("pixel (0, 0, 0) expected") && message.endsWith("but was " + stored), message);
    }

    @Test
    void floatingChannelsCountTheUlpOfTheirOwnType(Context context) {
        Image floats = context.image(new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.FLOAT), ImageShape.of(1));
        floats.fill(1 + 0x2p-23, 0, 0, 0);
        assertImageEquals(new float[] {1}, floats, ulps(2));
        failureOf(() -> assertImageEquals(new float[] {1}, floats, ulps(1)));
        Image halves =
                context.image(new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.HALF_FLOAT), ImageShape.of(1));
        halves.fill(1 + 0x2p-10, 0, 0, 0);
        assertImageEquals(new short[] {0x3c00}, halves, ulps(2));
        failureOf(() -> assertImageEquals(new short[] {0x3c00}, halves, ulps(1)));
    }

    @Test
    void showsTheFirstDifferences(Context context) {
        String message = failureOf(() -> assertBufferEquals(
                new int[20], context.buffer(IntStream.range(0, 20).toArray())));
        assertTrue(message.startsWith("19 of 20 elements differ\n  [1] expected 0 but was 1\n"), message);
        assertTrue(message.endsWith("[8] expected 0 but was 8\n  and 11 more"), message);
        assertEquals(
                "expected 2 elements, but there are 1",
                failureOf(() -> assertBufferEquals(new long[2], context.buffer(new long[1]))));
        assertThrows(IllegalArgumentException.class, () -> assertBufferEquals(new float[1], new float[1], Double.NaN));
    }
}
