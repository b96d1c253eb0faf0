package dev.cruller.backend.math;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Checks each math built-in in each type. {@code -Dcruller.test.samples=N} sets the count of random arguments, and
 * {@code -Dcruller.test.table=FILE} saves the rows of the table in docs/built-ins.md.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class MathAccuracyTest {
    private static final int SAMPLES = Integer.getInteger("cruller.test.samples", 300);

    private final List<String> table = new ArrayList<>();

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.cruller.backend.math.MathFunctions#all")
    void staysWithinItsLimit(MathFunction function) {
        DecimalFormat ulp = new DecimalFormat("0.##", DecimalFormatSymbols.getInstance(Locale.ROOT));
        StringBuilder row = new StringBuilder("| `" + function + "` |");
        for (Format format : function.formats()) {
            double worst = worstError(function, format);
            row.append(" %s | %s |"
                    .formatted(ulp.format(worst), ulp.format(function.limits().of(format))));
        }
        if (function.precise() != null && function.formats().size() > 1) {
            table.add(row.toString());
        }
    }

    private static double worstError(MathFunction function, Format format) {
        List<Sample> samples = function.samples(format, SAMPLES);
        double[] results = Device.evaluate(function.expression(), format, samples);
        double worst = 0;
        for (int i = 0; i < results.length; i++) {
            Sample sample = samples.get(i);
            double error = function.error(sample, results[i]);
            if (!(error <= function.limits().of(format))) {
                fail("%s with %s gave %a for %a: %s ULP"
                        .formatted(
                                function, sample, results[i], function.plain().applyAsDouble(sample), error));
            }
            worst = Math.max(worst, error);
        }
        return worst;
    }

    /** The limits would allow an error here, but programs truncate such results. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "log10(x) | 10",
                "log2(x) | 2",
                "pow((T) 3, (T) n) == x ? n : -1 | 3",
                "cbrt(x * x * x) == x ? n : -1 | 2"
            })
    void wholeResultsAreExact(String expression, int base) {
        for (Format format : List.of(Format.FLOAT, Format.DOUBLE)) {
            List<Sample> samples = IntStream.rangeClosed(0, 10)
                    .mapToObj(n -> new Sample(format, StrictMath.pow(base, n), 0, 0, n))
                    .toList();
            double[] results = Device.evaluate(expression, format, samples);
            samples.forEach(sample -> assertEquals(sample.n(), results[sample.n()], sample.toString()));
        }
    }

    /** The double below is the nearest of all to a multiple of pi/2, so its reduction cancels the most bits. */
    @Test
    void reducesTheHardestAngle() {
        double angle = Math.scalb(6381956970095103.0, 797);
        List<Sample> samples = List.of(new Sample(Format.DOUBLE, angle, 0, 0, 0));
        double expected = Precise.cos(Precise.of(angle)).doubleValue();
        assertEquals(0, expected, 0x1p-60);
        assertEquals(expected, Device.evaluate("cos(x)", Format.DOUBLE, samples)[0], 2 * Math.ulp(expected));
    }

    @AfterAll
    void saveTable() throws IOException {
        String file = System.getProperty("cruller.test.table");
        if (file != null) {
            Files.write(Path.of(file), table);
        }
    }
}
