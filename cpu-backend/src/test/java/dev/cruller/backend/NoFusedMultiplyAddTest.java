package dev.cruller.backend;

import static java.lang.Double.doubleToLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToIntBits;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.cruller.backend.arithmetic.FusedMultiplyAdd;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A processor without the instruction, where {@link Math#fma} computes exactly with {@code BigDecimal}. */
class NoFusedMultiplyAddTest {
    private static final double[] EDGES = {0, -0.0, 0x1p-149, 0x1.8p-126, 0x1p127, 1e-320, 1e308, 1 / 0.0, 0 / 0.0};

    @Test
    void codeRoundsOnce() throws IOException, InterruptedException {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:-UseFMA",
                        "-XX:TieredStopAtLevel=1",
                        "--add-modules=jdk.incubator.vector",
                        "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                        "--class-path",
                        System.getProperty("java.class.path"),
                        WithoutFma.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, jvm.waitFor(), output);
    }

    static final class WithoutFma {
        static void main() {
            assertFalse(FusedMultiplyAdd.IS_NATIVE);
            new Formula(
                            """
                            double x = as_double(a), y = as_double(b), z = as_double(c), wide = x * y + z;
                            float narrow = (float) x * (float) y + (float) z;
                            r = (isnan(wide) ? 0x7ff8000000000000 : as_long(wide)) + 3 * (long) (isnan(narrow) ? 0x7fc00000 : as_int(narrow));
                            """,
                            random -> doubleToLongBits(number(random)),
                            (a, b, c) -> expected(longBitsToDouble(a), longBitsToDouble(b), longBitsToDouble(c)))
                    .checkEverywhere();
        }

        private static long expected(double x, double y, double z) {
            return doubleToLongBits(Math.fma(x, y, z)) + 3L * floatToIntBits(Math.fma((float) x, (float) y, (float) z));
        }

        /** The product of two factors with one bit each near the middle is a tie, which a tiny addend then decides. */
        private static double number(SplittableRandom random) {
            double size =
                    switch (random.nextInt(8)) {
                        case 0 -> EDGES[random.nextInt(EDGES.length)];
                        case 1, 2 -> Math.scalb(1.0, -random.nextInt(120));
                        case 3 -> random.nextDouble();
                        case 4 -> 1 + Math.scalb(1.0, -random.nextInt(26, 28));
                        default -> 1 + Math.scalb(1.0, -random.nextInt(11, 14));
                    };
            return random.nextBoolean() ? size : -size;
        }
    }
}
