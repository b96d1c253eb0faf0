package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.cruller.backend.launch.CodeKind;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Vector code computes narrow components in words. Scalar code does not, and so checks it. */
class NarrowLanesTest {
    private static final int ITEMS = 256;
    private static final byte[] EDGES = {0, 1, -1, 127, -128};

    private static final List<String> EXPRESSIONS = List.of(
            "a + b * a - (T) 3",
            "add_sat(a, b)",
            "sub_sat(a, b)",
            "min(a, b) ^ max(a, (T) 100)",
            "CAST(abs_diff(a, b))",
            "hadd(a, b) + rhadd(a, b)",
            "(a >> 3) + (b << 2)",
            "a < b ? a : ~b",
            "CAST(a <= b) + CAST(a == b) * (T) 2 + CAST(a != (T) 1) * (T) 4",
            "a * (T) b.s0 + (T) (get_global_id(0) > 9)",
            "a.s10325476 + b",
            "NARROW(convert_int8(a) * convert_int8(b) >> 8)",
            "NARROW((convert_int8(a) + convert_int8(b) + 1) >> 1)",
            "NARROW(min(convert_int8(a) + convert_int8(b), 200))",
            "NARROW(max(convert_int8(a) - convert_int8(b), 0))",
            "NARROW(min(convert_uint8(a), convert_uint8(b)))",
            "NARROW(convert_uint8(a) >> 2)");

    @ParameterizedTest
    @ValueSource(strings = {"char8", "uchar8", "short8", "ushort8"})
    void bothKindsOfCodeAgree(String type) {
        StringBuilder source = new StringBuilder("""
                kernel void k(global T *x, global T *y, global T *out) {
                    T a = x[get_global_id(0)], b = y[get_global_id(0)];
                """);
        for (int i = 0; i < EXPRESSIONS.size(); i++) {
            source.append("out[%d + get_global_id(0)] = %s;\n".formatted(i * ITEMS, EXPRESSIONS.get(i)));
        }
        String options = "-DT=%1$s -DCAST=as_%1$s -DNARROW=convert_%1$s".formatted(type);
        for (String calls : List.of("", Harness.PUBLIC_CALLS)) {
            try (Harness harness = new Harness(source + "}", options + calls)) {
                assertArrayEquals(run(harness, CodeKind.SCALAR), run(harness, CodeKind.VECTOR));
            }
        }
    }

    private static byte[] run(Harness harness, CodeKind kind) {
        SplittableRandom random = new SplittableRandom(1);
        MemorySegment inputs = harness.allocate(32L * ITEMS);
        for (int i = 0; i < inputs.byteSize(); i++) {
            inputs.set(
                    JAVA_BYTE, i, random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : (byte) random.nextInt());
        }
        MemorySegment out = harness.allocate(16L * ITEMS * EXPRESSIONS.size());
        harness.run("k", Harness.range(ITEMS, 64), kind, inputs, inputs.asSlice(16L * ITEMS), out);
        return out.toArray(JAVA_BYTE);
    }
}
