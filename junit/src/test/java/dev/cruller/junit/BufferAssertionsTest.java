package dev.cruller.junit;

import static dev.cruller.junit.BufferAssertions.assertBufferEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.Context;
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
