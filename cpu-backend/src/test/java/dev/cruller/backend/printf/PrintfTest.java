package dev.cruller.backend.printf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.printf.Printf.Argument;
import dev.cruller.ir.Type;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrintfTest {
    private static Argument of(Type type, long... components) {
        return new Argument(type, Arrays.stream(components).boxed().toList());
    }

    private static void assertPrints(int result, String text, String format, Argument... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int actual = Printf.format(format.getBytes(UTF_8), List.of(arguments), i -> ("text" + i).getBytes(UTF_8), out);
        assertEquals(text, out.toString(UTF_8));
        assertEquals(result, actual);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "conversions.csv", delimiter = '|')
    void scalarsPrintAsInC(String format, String type, String value, String text) {
        Argument argument =
                switch (type) {
                    case "double" -> of(Type.F64, Double.doubleToRawLongBits(Double.parseDouble(value)));
                    case "int" -> of(Type.I32, Long.parseLong(value));
                    default -> of(Type.I64, Long.parseLong(value));
                };
        assertPrints(0, text, format, argument);
    }

    @ParameterizedTest
    @CsvSource({"hh, I32", "h, I32", "hl, I32", "l, I64"})
    void everyWidthPrintsItsOwnComponents(String length, Type type) {
        for (int width : new int[] {2, 3, 4, 8, 16}) {
            StringJoiner text = new StringJoiner(",", "", " 99");
            for (int i = 0; i < width; i++) {
                text.add(Integer.toString(i - 1));
            }
            Argument vector = of(type, LongStream.range(-1, width - 1).toArray());
            assertPrints(0, text.toString(), "%v" + width + length + "d %d", vector, of(Type.I32, 99));
        }
    }

    @Test
    void flagsApplyToEachComponent() {
        Argument floats = of(Type.F32, Float.floatToRawIntBits(1), Float.floatToRawIntBits(-0.1f));
        assertPrints(0, " 1.00,-0.10", "%5.2v2hlf", floats);
        assertPrints(0, "0xfa,0x1", "%#v2hhx", of(Type.I32, -6, 1));
    }

    @Test
    void stringsPointersAndPlainText() {
        Argument pointer = of(Type.POINTER, 0xabc0);
        assertPrints(0, "é 100% [text0 ] [  te] 0xabc0", "é 100%% [%-6s] [%4.2s] %p", pointer, pointer, pointer);
    }

    @Test
    void spareArgumentsAreIgnored() {
        assertPrints(0, "1", "%d", of(Type.I32, 1), of(Type.I32, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"%", "%5", "%y", "%n", "%*d", "%v5d", "%v2d", "%v2s", "%f", "%s", "%99999999999d"})
    void aBadConversionIsCopiedAndFailsTheCall(String format) {
        assertPrints(-1, format, format, of(Type.I32, 1));
    }

    @Test
    void aMissingArgumentFailsTheCall() {
        assertPrints(-1, "1 %d", "%d %d", of(Type.I32, 1));
    }
}
