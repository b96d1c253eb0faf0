package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.pass.Pipeline;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** A kernel gets each kind of code only when a launch wants it. */
class LazyCodeTest {
    private static final int ITEMS = 1 << 16;
    private static final String SOURCE = """
            kernel void used(global int *counts) { counts[get_global_id(0)]++; }
            kernel void idle(global int *counts) { counts[get_global_id(0)]--; }
            """;

    @Test
    void onlyTheKernelThatRunsGoesThroughThePasses() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        try (Harness harness = new Harness(SOURCE, (pass, function) -> seen.add(pass + " " + function.name()))) {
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
    void scalarCodeGoesOnIfVectorCodeCannotBeMade() {
        Pipeline.Observer broken = (pass, _) -> {
            if (pass.equals("legalize")) {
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
