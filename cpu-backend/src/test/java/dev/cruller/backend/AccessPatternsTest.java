package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.CodeKind;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lanes that lie apart in memory, in each way for which vector code has a path of its own. */
@Tag("slow")
class AccessPatternsTest {
    private static final int ITEMS = 90;
    private static final int ELEMENTS = 2048;

    /** Where a work-item's record starts, in OpenCL C and in Java. Those of different work-items never overlap. */
    private record Pattern(String text, int fields, IntUnaryOperator start) {}

    private static final List<Pattern> PATTERNS = List.of(
            new Pattern("i", 1, i -> i),
            new Pattern("200 - i", 1, i -> 200 - i),
            new Pattern("2 * i", 2, i -> 2 * i),
            new Pattern("3 * i + 1", 1, i -> 3 * i + 1),
            new Pattern("4 * i", 4, i -> 4 * i),
            new Pattern("7 * i", 7, i -> 7 * i),
            new Pattern("900 - 5 * i", 3, i -> 900 - 5 * i),
            new Pattern("(i + 7) % 90", 1, i -> (i + 7) % 90),
            new Pattern("i * 37 % 101 * 4", 4, i -> i * 37 % 101 * 4),
            new Pattern("(i ^ 5) * 20", 2, i -> (i ^ 5) * 20));

    private static String kernel(int number, Pattern pattern) {
        return """
            kernel void k%d(global const T *in, global T *out) {
                local T shared[2048];
                int i = get_global_id(0), at = %s;
                if (i %% 5 != 3 || i > 40) {
                    for (int f = 0; f < %3$d; f++) shared[at + f] = in[at + f];
                    for (int f = 0; f < %3$d; f++) out[at + f] = shared[at + %3$d - 1 - f];
                }
            }
            """.formatted(number, pattern.text(), pattern.fields());
    }

    @TestFactory
    Stream<DynamicTest> recordsAreCopiedWithTheirFieldsReversed() {
        List<DynamicTest> tests = new ArrayList<>();
        for (int bits : List.of(128, 256, 512)) {
            Map.of("uchar", 1, "short", 2, "float", 4, "long", 8)
                    .forEach((type, size) ->
                            tests.add(DynamicTest.dynamicTest(type + " at " + bits, () -> check(type, size, bits))));
        }
        return tests.stream();
    }

    @ParameterizedTest
    @CsvSource({"char, 4", "uchar, 4", "char, 8", "uchar, 16", "short, 2", "ushort, 2", "short, 4"})
    void narrowComponentsKeepTheirSignAndTheirNeighbours(String type, int count) {
        String source = """
            kernel void k(global const %1$s%2$d *in, global int%2$d *wide, global %1$s%2$d *out) {
                int i = get_global_id(0);
                int%2$d value = convert_int%2$d(in[STEP * i + 200]);
                wide[i] = value;
                out[i] = convert_%1$s%2$d(value * -77 + i);
            }
            """.formatted(type, count);
        int size = type.endsWith("char") ? 1 : 2;
        byte[] input = new byte[400 * count * size];
        new SplittableRandom(count).nextBytes(input);
        int kept = (1 << (8 * size)) - 1;
        for (int bits : List.of(128, 256, 512)) {
            for (int step : List.of(1, 2, -1)) {
                try (Harness harness = new Harness("narrow.cl", source, "-DSTEP=" + step, bits)) {
                    MemorySegment in = harness.allocate(input.length).copyFrom(MemorySegment.ofArray(input));
                    MemorySegment wide = harness.allocate(4L * ITEMS * count);
                    MemorySegment out = harness.allocate(input.length);
                    harness.run("k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, in, wide, out);
                    for (int at = 0; at < ITEMS * count; at++) {
                        int value = signed(in, size, (step * (at / count) + 200) * count + at % count)
                                & (type.startsWith("u") ? kept : -1);
                        assertEquals(value, wide.getAtIndex(JAVA_INT, at));
                        assertEquals((value * -77 + at / count) & kept, signed(out, size, at) & kept);
                    }
                }
            }
        }
    }

    private static int signed(MemorySegment memory, int size, int index) {
        return size == 1 ? memory.get(JAVA_BYTE, index) : memory.getAtIndex(JAVA_SHORT, index);
    }

    private static void check(String type, int size, int bits) {
        StringBuilder source = new StringBuilder();
        for (int p = 0; p < PATTERNS.size(); p++) {
            source.append(kernel(p, PATTERNS.get(p)));
        }
        byte[] input = new byte[ELEMENTS * size];
        new SplittableRandom(size).nextBytes(input);
        try (Harness harness = new Harness("patterns.cl", source.toString(), "-DT=" + type, bits)) {
            MemorySegment in = harness.allocate(input.length).copyFrom(MemorySegment.ofArray(input));
            for (int p = 0; p < PATTERNS.size(); p++) {
                MemorySegment out = harness.allocate(input.length);
                harness.run("k" + p, Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, in, out);
                assertArrayEquals(
                        expected(PATTERNS.get(p), input, size),
                        out.toArray(JAVA_BYTE),
                        PATTERNS.get(p).text());
            }
        }
    }

    private static byte[] expected(Pattern pattern, byte[] input, int size) {
        byte[] expected = new byte[input.length];
        for (int i = 0; i < ITEMS; i++) {
            int at = pattern.start().applyAsInt(i);
            for (int f = 0; (i % 5 != 3 || i > 40) && f < pattern.fields(); f++) {
                System.arraycopy(input, (at + pattern.fields() - 1 - f) * size, expected, (at + f) * size, size);
            }
        }
        return expected;
    }
}
