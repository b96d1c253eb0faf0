package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Kernels far larger than a JVM method build, and give the right results. docs/development.md has the long run. */
@Tag("slow")
class LargeKernelsTest {
    private static final String LINES = System.getProperty("cruller.test.lines");
    private static final int ITEMS = 24;

    /** Longer kernels get vector code only by force. */
    private static final int MOST_VECTOR_LINES = 10_000;

    static Stream<LargeShape> shapes() {
        return LargeShape.ALL.stream()
                .filter(shape -> shape.name().matches(System.getProperty("cruller.test.shapes", ".*")));
    }

    /** Prints what each step costs if sizes are given, but asserts nothing about it. */
    @ParameterizedTest
    @MethodSource("shapes")
    void runsAsScalarAndVectorCode(LargeShape shape) {
        for (String size : (LINES == null ? "600" : LINES).split(",", -1)) {
            int lines = Integer.parseInt(size);
            long[] millis = LongStream.concat(
                            run(shape, lines, Code.SCALAR),
                            run(shape, Math.min(lines, MOST_VECTOR_LINES), Code.VECTOR)
                                    .skip(1))
                    .toArray();
            if (LINES != null) {
                System.out.printf(
                        "%-17s %6d lines, ms of CPU: build %5d, scalar code %5d, vector code %5d%n",
                        shape, lines, millis[0], millis[1], millis[2]);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void aSumOf5000TermsRuns(Code code) {
        run(LargeShape.SUM, 5000, code);
    }

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void aTableOf200000ConstantsIsRead(Code code) {
        String values = IntStream.range(0, 200_000).mapToObj(i -> i * 7 + ",").collect(Collectors.joining());
        int[] out = new int[200];
        try (Context context = Context.create(Settings.defaults().code(code))) {
            context.build(
                            "constant int table[] = {" + values + "};"
                                    + "kernel void k(global int *out) { out[get_global_id(0)] = table[get_global_id(0) * 1000 + 999]; }")
                    .kernel("k")
                    .run(Range.of(out.length), out);
        }
        assertArrayEquals(
                IntStream.range(0, out.length).map(i -> (i * 1000 + 999) * 7).toArray(), out);
    }

    /** Each of many functions would get its own copy of a large one. */
    @Test
    void inliningStaysInStepWithTheSource() {
        String source = "uint large(uint x) {" + "x = x * x + 1;".repeat(5000) + "return x; }"
                + IntStream.range(0, 300)
                        .mapToObj(i -> "uint f" + i + "(uint x) {" + "x *= x;".repeat(20) + "return x == " + i
                                + " ? large(x) : x; }")
                        .collect(Collectors.joining())
                + "kernel void k(global uint *out) {"
                + IntStream.range(0, 300)
                        .mapToObj(i -> "*out = f" + i + "(*out);")
                        .collect(Collectors.joining()) + "}";
        try (Context context = Context.create()) {
            assertTrue(context.build(source).kernel("k").ir("inline").lines().count() < 200_000);
        }
    }

    @Test
    void aVariableLargerThanMemoryFailsOnlyItsLaunch() {
        try (Context context = Context.create()) {
            Program program = context.build("""
                    global int huge[1L << 38];
                    kernel void greedy(global int *out) { *out = huge[*out]; }
                    kernel void modest(global int *out) { *out = 7; }""", "-cl-std=CL3.0");
            int[] out = {0};
            OpenClException failure = assertThrows(
                    OpenClException.class, () -> program.kernel("greedy").run(Range.of(1), out));
            assertEquals("CL_OUT_OF_RESOURCES", failure.codeName());
            assertTrue(failure.getMessage().contains("greedy"), failure.getMessage());
            program.kernel("modest").run(Range.of(1), out);
            assertEquals(7, out[0]);
        }
    }

    /** Gives the CPU time of the build and of the launch. */
    private static LongStream run(LargeShape shape, int lines, Code code) {
        String source = shape.source(lines);
        int[] out = IntStream.range(0, ITEMS).toArray();
        try (Context context = Context.create(Settings.defaults().code(code))) {
            long start = cpuMillis();
            Kernel kernel = context.build(source).kernel("k");
            long built = cpuMillis();
            kernel.run(Range.of(ITEMS).withLocal(ITEMS / 2), out);
            long ran = cpuMillis();
            assertArrayEquals(
                    IntStream.range(0, ITEMS).map(id -> shape.result(id, lines)).toArray(), out);
            return LongStream.of(built - start, ran - built);
        }
    }

    private static long cpuMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
