package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.pipeline.Pipeline;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A kernel gets each kind of code only when a launch wants it. */
@Tag("slow")
class LazyCodeTest {
    private static final int ITEMS = 1 << 16;
    private static final String SOURCE = """
            kernel void used(global int *counts) { counts[get_global_id(0)]++; }
            kernel void idle(global int *counts) { counts[get_global_id(0)]--; }
            """;

    @Test
    void onlyTheKernelThatRunsGoesThroughThePasses() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        try (Harness harness =
                new Harness(SOURCE, (pass, function) -> seen.add(pass.label() + " " + function.name()))) {
            harness.kernel("idle").localMemorySize();
            assertEquals(Set.of(), seen);
            harness.run("used", Harness.range(1, 1), CodeKind.SCALAR, harness.allocate(4));
            assertTrue(seen.contains("share used"), seen.toString());
            assertTrue(
                    seen.stream().noneMatch(step -> step.endsWith("idle") || step.startsWith("legalize")),
                    seen.toString());
        }
    }

    @Test
    void aLaunchTakesTheCodeThatWasAnticipated() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        String source = """
                kernel void k(global int *out, local int *shared) {
                    shared[get_local_id(0)] = get_global_id(0);
                    barrier(CLK_LOCAL_MEM_FENCE);
                    out[get_global_id(0)] = shared[7 - get_local_id(0)];
                }
                """;
        try (Harness harness = new Harness(source, (pass, _) -> seen.add(pass.label()))) {
            harness.kernel("k").anticipate().join();
            assertTrue(seen.contains("hoist"), seen.toString());
            seen.clear();
            MemorySegment out = harness.allocate(32);
            harness.run(
                    "k",
                    Harness.range(8, 8),
                    CodeKind.SCALAR,
                    List.of(new Argument.Memory(out, 0), new Argument.Local(32)));
            assertArrayEquals(new int[] {7, 6, 5, 4, 3, 2, 1, 0}, out.toArray(JAVA_INT));
            assertEquals(Set.of(), seen);
        }
    }

    @Test
    void scalarCodeGoesOnIfVectorCodeCannotBeMade() {
        Pipeline.Observer broken = (pass, _) -> {
            if (pass.label().equals("legalize")) {
                throw new IllegalStateException("planted");
            }
        };
        try (Harness harness = new Harness(SOURCE, broken)) {
            MemorySegment counts = harness.allocate(4L * ITEMS);
            NdRange range = Harness.range(ITEMS, 64);
            int launches = 1;
            for (; !harness.run("used", range, null, counts).reason().contains("planted"); launches++) {
                assertTrue(launches < 100_000, "the failure was never given as the reason");
            }
            assertEquals(launches, counts.getAtIndex(JAVA_INT, ITEMS - 1));
            assertThrows(NoCodeException.class, () -> harness.run("used", range, CodeKind.VECTOR, counts));
        }
    }
}
