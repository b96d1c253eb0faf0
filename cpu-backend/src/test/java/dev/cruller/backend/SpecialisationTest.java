package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Vector code takes what earlier launches had in common as constants, and must notice when a launch differs. */
class SpecialisationTest {
    private static final int ITEMS = 64;

    @Test
    void followsArgumentsAndRangesThatChange() {
        String source =
                "kernel void k(global int *out, int a) { out[get_global_id(0)] = (int) get_global_id(0) / a + 100 * get_local_size(0) + 10000 * get_global_size(0); }";
        try (Harness harness = new Harness(source, "")) {
            for (int[] launch :
                    new int[][] {{3, 16, 64}, {3, 16, 64}, {5, 16, 64}, {5, 32, 64}, {5, 32, 96}, {3, 16, 64}}) {
                MemorySegment out = harness.allocate(4L * launch[2]);
                Argument a =
                        new Argument.Bytes(harness.allocate(4).copyFrom(MemorySegment.ofArray(new int[] {launch[0]})));
                harness.run(
                        "k",
                        Harness.range(launch[2], launch[1]),
                        CodeKind.VECTOR,
                        List.of(new Argument.Memory(out, 0), a));
                assertArrayEquals(
                        IntStream.range(0, launch[2])
                                .map(i -> i / launch[0] + 100 * launch[1] + 10_000 * launch[2])
                                .toArray(),
                        out.toArray(JAVA_INT));
            }
        }
    }

    @Test
    void checksABufferThatHasShrunk() {
        try (Harness harness = new Harness("kernel void k(global int *out) { out[get_global_id(0)] = 1; }", "")) {
            harness.run("k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, harness.allocate(4 * ITEMS));
            FaultException fault = assertThrows(
                    FaultException.class,
                    () -> harness.run(
                            "k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, harness.allocate(4 * ITEMS - 4)));
            assertEquals(4 * ITEMS - 4, fault.fault().offset());
        }
    }

    @Test
    void noticesArgumentsThatStartToOverlap() {
        String source = """
                kernel void k(global int *a, global int *b) {
                    size_t i = 2 * get_global_id(0);
                    for (int n = 0; n < 100; n++) b[i] = a[i] + 1;
                    b[i + 1] = a[i];
                    b[i] += a[i + 1];
                }
                """;
        try (Harness harness = new Harness(source, "")) {
            MemorySegment a = harness.allocate(8 * ITEMS);
            MemorySegment b = harness.allocate(8 * ITEMS);
            harness.run("k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, a, b);
            assertArrayEquals(pairs(1, 0), b.toArray(JAVA_INT));
            harness.run("k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, a, a);
            assertArrayEquals(pairs(200, 100), a.toArray(JAVA_INT));
        }
    }

    @Test
    void aFaultInMergedLoadsNamesTheFieldThatIsOutside() {
        String source = """
                kernel void k(global int *in, global int *out) {
                    size_t i = get_global_id(0);
                    int first = in[2 * i];
                    int second = in[2 * i + 1];
                    out[i] = first + second;
                }
                """;
        try (Harness harness = new Harness(source, "")) {
            MemorySegment out = harness.allocate(4 * ITEMS);
            List<Argument> arguments =
                    Harness.buffers(harness.allocate(8 * ITEMS - 4).fill((byte) 1), out);
            List<Fault> faults = new ArrayList<>();
            harness.kernel("k")
                    .run(new Launch(
                            Harness.range(ITEMS, ITEMS),
                            arguments,
                            8,
                            1,
                            CodeKind.VECTOR,
                            new Cancellation(),
                            _ -> {},
                            faults::add));
            assertEquals(
                    List.of("4 " + (8 * ITEMS - 4) + " 4"),
                    faults.stream()
                            .map(fault -> fault.location().line() + " " + fault.offset() + " " + fault.size())
                            .toList());
            assertEquals(0x01010101, out.getAtIndex(JAVA_INT, ITEMS - 1));
        }
    }

    @Test
    void componentsKeepTheirPlacesWhetherOrNotTheyAreTreatedAlike() {
        Map<String, IntUnaryOperator> cases = Map.of(
                "convert_int4(convert_long4(v) * 3)", j -> 3 * j,
                "v + in[i + 1]", j -> 2 * j + 4,
                "v.yxwz", j -> j ^ 1,
                "v + v.x", j -> j + (j & ~3),
                "v + (int) i", j -> j + j / 4,
                "v * (int4) (1, 2, 3, 4)", j -> j * (j % 4 + 1),
                "v; if (i < 40) r += 1", j -> j < 160 ? j + 1 : j,
                "0; for (int t = 0; t < 60; t++) r += vload4(i, (global int *) in + t)", j -> 60 * j + 59 * 30);
        cases.forEach((code, expected) -> {
            try (Harness harness = new Harness(
                    "kernel void k(global int4 *in, global int4 *out) { size_t i = get_global_id(0); int4 v = in[i], r = "
                            + code + "; out[i] = r; }",
                    "")) {
                MemorySegment in = harness.allocate(32 * ITEMS)
                        .copyFrom(MemorySegment.ofArray(
                                IntStream.range(0, 8 * ITEMS).toArray()));
                MemorySegment out = harness.allocate(16 * ITEMS);
                harness.run("k", Harness.range(ITEMS, ITEMS), CodeKind.VECTOR, in, out);
                assertArrayEquals(IntStream.range(0, 4 * ITEMS).map(expected).toArray(), out.toArray(JAVA_INT), code);
            }
        });
    }

    private static int[] pairs(int first, int second) {
        return IntStream.range(0, 2 * ITEMS)
                .map(i -> i % 2 == 0 ? first : second)
                .toArray();
    }
}
