package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** Loops over a private array are unrolled so that it can live in registers, but never at any price. */
class UnrollingTest {
    @Test
    void aSmallNestTakesItsArrayOutOfMemory() {
        assertFalse(unrolled(3).contains("weights"));
    }

    @Test
    void aLargeNestStaysALoop() {
        long lines = unrolled(16).lines().count();
        assertTrue(lines < 16 * 16 * 16 * 16, lines + " lines are more than one for each iteration");
    }

    private static String unrolled(int length) {
        String source = """
                kernel void k(global int *data) {
                    int weights[N], sum = 0;
                    for (int i = 0; i < N; i++) weights[i] = data[i];
                    for (int i = 0; i < N; i++)
                        for (int j = 0; j < N; j++)
                            for (int k = 0; k < N; k++)
                                for (int l = 0; l < N; l++)
                                    sum = sum * weights[i] * weights[j] * weights[k] + weights[l];
                    data[0] = sum;
                }
                """;
        try (Harness harness = new Harness(source, "-DN=" + length)) {
            return harness.kernel("k").dump("unroll");
        }
    }
}
