package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Fault;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a launch does beyond computing values: faults, stopping, threads and very long code. */
@Tag("slow")
class LaunchTest {
    private static Launch with(Launch launch, CodeKind kind, Consumer<Fault> tolerated) {
        return new Launch(
                launch.range(), launch.arguments(), 8, 2, kind, launch.cancellation(), launch.printed(), tolerated);
    }

    @ParameterizedTest
    @EnumSource
    void aWritePastTheEndChangesNothingOutside(CodeKind kind) {
        try (Harness harness = new Harness("kernel void k(global int *out) { out[get_global_id(0)] = -1; }", "")) {
            MemorySegment whole = harness.allocate(1024);
            Fault fault = assertThrows(
                            FaultException.class,
                            () -> harness.run("k", Harness.range(64, 64), kind, whole.asSlice(0, 63 * 4)))
                    .fault();
            assertEquals(new Extent(63, 0, 0), fault.workItem());
            assertEquals(63 * 4, fault.offset());
            assertArrayEquals(new byte[1024 - 63 * 4], whole.asSlice(63 * 4).toArray(ValueLayout.JAVA_BYTE));
        }
    }

    @ParameterizedTest
    @EnumSource
    void toleratedReadsGiveZeroAndWritesAreDropped(CodeKind kind) {
        String source = "kernel void k(global int *in, global int *out) {"
                + " int i = get_global_id(0); out[i] = in[i + 2] + 1; in[i + 64] = 9; }";
        try (Harness harness = new Harness(source, "")) {
            MemorySegment in = harness.allocate(1024).fill((byte) 1);
            MemorySegment out = harness.allocate(16);
            Queue<Fault> faults = new ConcurrentLinkedDeque<>();
            Launch launch = harness.launch("k", Harness.range(4, 4), kind, Harness.buffers(in.asSlice(0, 16), out));
            harness.kernel("k").run(with(launch, kind, faults::add));
            assertArrayEquals(new int[] {0x01010102, 0x01010102, 1, 1}, out.toArray(ValueLayout.JAVA_INT));
            assertEquals(0x01010101, in.getAtIndex(ValueLayout.JAVA_INT, 64));
            assertEquals(
                    2,
                    faults.stream()
                            .filter(f -> f.kind() == Fault.Kind.INVALID_READ)
                            .count());
            assertEquals(
                    4,
                    faults.stream()
                            .filter(f -> f.kind() == Fault.Kind.INVALID_WRITE)
                            .count());
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEndlessLoopIsStoppedAndNamed(CodeKind kind) {
        String source =
                "kernel void k(global int *data) {\n printf(\"in\");\n for (uint i = 0; i != 1; i += 2) data[0]++;\n}";
        try (Harness harness = new Harness(source, "")) {
            Cancellation cancellation = new Cancellation();
            List<Argument> arguments = Harness.buffers(harness.allocate(4));
            Launch launch = new Launch(
                    Harness.range(1, 1), arguments, 8, 1, kind, cancellation, _ -> cancellation.request(), null);
            Fault fault = assertThrows(
                            FaultException.class, () -> harness.kernel("k").run(launch))
                    .fault();
            assertEquals(Fault.Kind.CANCELLED, fault.kind());
            assertEquals(3, fault.location().line());
        }
    }

    @Test
    void everyWorkItemRunsOnceWhileTheKindOfCodeChanges() {
        String source = "kernel void k(global int *counts) { counts[get_global_id(1) * 1001 + get_global_id(0)]++; }";
        try (Harness harness = new Harness(source, "")) {
            MemorySegment counts = harness.allocate(4L * 1001 * 99);
            NdRange range = new NdRange(2, Extent.ZERO, new Extent(1001, 99, 1), new Extent(7, 3, 1));
            int launches = 0;
            for (int mixed = 0; mixed < 3; launches++) {
                assertTrue(launches < 1_000_000, "vector code never got a trial");
                CodeUsage outcome = harness.run("k", range, null, counts);
                assertEquals(1001 * 99, outcome.scalarItems() + outcome.vectorItems());
                mixed += outcome.vectorItems() > 0 ? 1 : 0;
            }
            int[] expected = new int[1001 * 99];
            Arrays.fill(expected, launches);
            assertArrayEquals(expected, counts.toArray(ValueLayout.JAVA_INT));
        }
    }

    @Test
    void idsPast32BitsRunOnScalarCode() {
        try (Harness harness =
                new Harness("kernel void k(global ulong *out) { out[get_global_id(0) & 1] = get_global_id(0); }", "")) {
            MemorySegment out = harness.allocate(16);
            NdRange range = new NdRange(1, new Extent(1L << 40, 0, 0), new Extent(2, 1, 1), Extent.ONE);
            assertEquals(
                    "the global ids need more than 31 bits",
                    harness.run("k", range, CodeKind.VECTOR, out).reason());
            assertArrayEquals(new long[] {1L << 40, (1L << 40) + 1}, out.toArray(ValueLayout.JAVA_LONG));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aLoopFarPastTheMethodLimitIsSplit(CodeKind kind) {
        int steps = 1500;
        StringBuilder source = new StringBuilder("kernel void k(global uint *data, global uint *rounds) {"
                + " uint a = data[get_global_id(0)], b = 1; for (uint r = 0; r < *rounds; r++) {\n");
        for (int i = 0; i < steps; i++) {
            source.append("a = a * 5 + (b ^ %d); b += rotate(a, 7u);".formatted(i))
                    .append(i % 300 == 299 ? " if (a % 8 == 0) break;\n" : "\n");
        }
        int[] data = new SplittableRandom(1).ints(19).toArray();
        try (Harness harness = new Harness(source + "} data[get_global_id(0)] = a + b; }", "")) {
            MemorySegment buffer = harness.allocate(4L * data.length).copyFrom(MemorySegment.ofArray(data));
            MemorySegment rounds = harness.allocate(4).copyFrom(MemorySegment.ofArray(new int[] {2}));
            harness.run("k", Harness.range(data.length, data.length), kind, buffer, rounds);
            int[] expected = Arrays.stream(data).map(start -> mix(start, steps)).toArray();
            assertArrayEquals(expected, buffer.toArray(ValueLayout.JAVA_INT));
        }
    }

    private static int mix(int start, int steps) {
        int a = start;
        int b = 1;
        for (int step = 0; step < 2 * steps; step++) {
            a = a * 5 + (b ^ (step % steps));
            b += Integer.rotateLeft(a, 7);
            if (step % 300 == 299 && (a & 7) == 0) {
                break;
            }
        }
        return a + b;
    }

    @ParameterizedTest
    @EnumSource
    void aCallTreeTooBigToInlineUsesRealCalls(CodeKind kind) {
        int depth = 14;
        StringBuilder source =
                new StringBuilder("float2 f0(float2 v, int *calls) { ++*calls; return v.yx + (float2) (1, 0); }\n");
        for (int i = 1; i <= depth; i++) {
            source.append("float2 f%d(float2 v, int *calls) { return f%d(f%d(v, calls), calls); }\n"
                    .formatted(i, i - 1, i - 1));
        }
        source.append("kernel void k(global int *out) { int id = get_global_id(0), calls = 0;"
                + " if (id != 1) { float2 v = f%d((float2) (id, 0), &calls); out[id] = v.x + v.y + calls; } }"
                        .formatted(depth));
        try (Harness harness = new Harness(source.toString(), "")) {
            MemorySegment out = harness.allocate(12);
            harness.run("k", Harness.range(3, 3), kind, out);
            assertArrayEquals(new int[] {2 << depth, 0, (2 << depth) + 2}, out.toArray(ValueLayout.JAVA_INT));
        }
    }
}
