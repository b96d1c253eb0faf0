package dev.cruller.backend.arithmetic;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** The emulation against the JDK's own. */
class FusedMultiplyAddTest {
    private static final double[] EDGES = {
        0, -0.0, 1, -1, 3, 0x1p-149, 0x1.8p-126, 0x1p127, 0x1p-450, 0x1p450, 1e-320, 1e308, 1 / 0.0, -1 / 0.0, 0 / 0.0
    };

    private final SplittableRandom random = new SplittableRandom(1);

    private static void check(double a, double b, double c) {
        assertEquals(Math.fma(a, b, c), FusedMultiplyAdd.fma(a, b, c), () -> a + " " + b + " " + c);
        assertEquals(
                Math.fma((float) a, (float) b, (float) c),
                FusedMultiplyAdd.fma((float) a, (float) b, (float) c),
                () -> a + " " + b + " " + c);
    }

    @Test
    void edges() {
        for (double a : EDGES) {
            for (double b : EDGES) {
                for (double c : EDGES) {
                    check(a, b, c);
                }
            }
        }
    }

    @Test
    void tiesAndCancellations() {
        for (int i = 0; i < 100_000; i++) {
            double a = sparse();
            double b = sparse();
            check(a, b, Math.scalb(sparse(), random.nextInt(-110, 110)));
            check(a, b, -a * b);
            check(random.nextDouble(), b, -random.nextDouble());
        }
    }

    /** Few bits make ties likely. */
    private double sparse() {
        return (1 + Math.scalb(1.0, -random.nextInt(53)) + Math.scalb(1.0, -random.nextInt(53)))
                * (random.nextBoolean() ? 1 : -1);
    }
}
