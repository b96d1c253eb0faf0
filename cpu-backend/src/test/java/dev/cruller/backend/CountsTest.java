package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.launch.FaultException;
import dev.cruller.backend.launch.Launch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The counts behind coverage. Each expected number is worked out from the kernel's text. */
class CountsTest {
    private static final String SOURCE = """
            int twice(int x) {
                return x + x;
            }
            int unused(int x) {
                return x - 1;
            }
            kernel void run(const global int *in, global int4 *out) {
                local int tile[16];
                int id = get_global_id(0);
                int sum = 0;
                if (id < 20)
                    sum = twice(in[id]);
                for (int i = 0; i < 3; i++)
                    sum += i;
                tile[get_local_id(0)] = sum;
                barrier(CLK_LOCAL_MEM_FENCE);
                if (id > 1000)
                    sum = 7;
                out[id] = (int4) (tile[0]) * sum;
            }
            """;

    private final Harness harness = new Harness(SOURCE, "");
    private final List<Counts> counted = new ArrayList<>();

    private void run(CodeKind kind, int inputs) {
        Launch launch = harness.launch(
                "run",
                Harness.range(64, 16),
                kind,
                Harness.buffers(harness.allocate(4L * inputs), harness.allocate(64 * 16)));
        harness.kernel("run").run(Harness.checked(launch, found -> fail(found.message()), counted::add, null));
    }

    private Counts.Line line(int number) {
        return counted.getLast().lines().stream()
                .filter(line -> line.line() == number)
                .findFirst()
                .orElseThrow();
    }

    private List<List<Long>> branches() {
        return counted.getLast().branches().stream()
                .map(branch -> List.of((long) branch.location().line(), branch.taken(), branch.notTaken()))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void countsWhatTheSourceDoesHoweverItIsOptimised(CodeKind kind) {
        run(kind, 20);
        assertEquals(new Counts.Line("test.cl", 2, 20, 20, 0, 0, 0, 0), line(2));
        assertEquals(new Counts.Line("test.cl", 12, 20, 0, 20 * 4, 0, 0, 0), line(12));
        assertEquals(new Counts.Line("test.cl", 13, 64 * 4, 64 * (4 + 3), 0, 0, 0, 0), line(13));
        assertEquals(new Counts.Line("test.cl", 14, 64 * 3, 64 * 3, 0, 0, 0, 0), line(14));
        assertEquals(new Counts.Line("test.cl", 15, 64, 0, 0, 0, 0, 64 * 4), line(15));
        assertEquals(new Counts.Line("test.cl", 18, 0, 0, 0, 0, 0, 0), line(18));
        assertEquals(new Counts.Line("test.cl", 19, 64, 64 * 4, 0, 64 * 16, 64 * 4, 0), line(19));
        assertEquals(List.of(List.of(11L, 20L, 44L), List.of(13L, 192L, 64L), List.of(17L, 0L, 64L)), branches());
    }

    @Test
    void aSwitchHasOneBranchForEachOfItsWays() {
        Harness cases = new Harness("""
                kernel void run(global int *out) {
                    switch (get_global_id(0) % 10) {
                        case 0 ... 1: out[get_global_id(0)] = 1; break;
                        case 3 ... 5: return;
                        case 9: break;
                        case 50: return;
                    }
                }
                """, "");
        Launch launch = cases.launch("run", Harness.range(10, 10), null, Harness.buffers(cases.allocate(40)));
        cases.kernel("run").run(Harness.checked(launch, found -> fail(found.message()), counted::add, null));
        assertEquals(
                List.of(
                        List.of(2L, 0L, 10L),
                        List.of(2L, 1L, 9L),
                        List.of(2L, 2L, 8L),
                        List.of(2L, 3L, 7L),
                        List.of(2L, 4L, 6L)),
                branches().stream()
                        .sorted(Comparator.comparing(branch -> branch.get(1)))
                        .toList());
    }

    @Test
    void eachLaunchCountsFromZero() {
        run(CodeKind.SCALAR, 20);
        run(CodeKind.SCALAR, 20);
        assertEquals(20, line(2).runs());
    }

    @Test
    void aFaultKeepsTheCountsSoFar() {
        assertThrows(FaultException.class, () -> run(CodeKind.SCALAR, 1));
        assertTrue(line(12).runs() >= 1);
    }

    @Test
    void aProgramListsTheLinesThatNoKernelReaches() {
        Counts counts = harness.counts();
        List<Integer> lines = counts.lines().stream().map(Counts.Line::line).toList();
        assertTrue(lines.containsAll(List.of(2, 5, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19)), lines.toString());
        assertFalse(lines.contains(8), "a declaration without a value is no code");
        assertTrue(counts.lines().stream().allMatch(line -> line.runs() == 0));
    }
}
