package dev.cruller.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShuffleTest {
    private static final NdRange RANGE = new NdRange(3, new Extent(5, 0, 0), new Extent(14, 6, 3), new Extent(4, 3, 2));
    private static final int ITEMS = 14 * 6 * 3;

    private final Harness harness = new Harness("""
            kernel void run(global int *next, global int *before, global int *after, global int *groups) {
                int turn = atomic_inc(&next[0]);
                before[turn] = get_global_linear_id();
                groups[turn] = (get_group_id(2) * 2 + get_group_id(1)) * 4 + get_group_id(0);
                barrier(CLK_GLOBAL_MEM_FENCE);
                after[atomic_inc(&next[1])] = get_global_linear_id();
            }
            """, "-cl-std=CL3.0");

    private record Order(List<Integer> before, List<Integer> after, List<Integer> groups) {}

    private Order run(long seed) {
        MemorySegment[] buffers = new MemorySegment[4];
        Arrays.setAll(buffers, _ -> harness.allocate(4 * ITEMS));
        Launch launch = harness.launch("run", RANGE, null, Harness.buffers(buffers));
        harness.kernel("run").run(launch.shuffled(seed));
        return new Order(
                ints(buffers[1]),
                ints(buffers[2]),
                ints(buffers[3]).stream().distinct().toList());
    }

    private static List<Integer> ints(MemorySegment buffer) {
        return Arrays.stream(buffer.toArray(ValueLayout.JAVA_INT)).boxed().toList();
    }

    private static void assertShuffled(int count, List<Integer> order) {
        List<Integer> sorted = IntStream.range(0, count).boxed().toList();
        assertEquals(sorted, order.stream().sorted().toList());
        assertNotEquals(sorted, order);
    }

    @Test
    void runsEachWorkItemAndGroupOnceInAnotherOrderAfterEachBarrier() {
        for (long seed = 0; seed < 20; seed++) {
            Order order = run(seed);
            assertShuffled(ITEMS, order.before());
            assertShuffled(ITEMS, order.after());
            assertShuffled(4 * 2 * 2, order.groups());
            assertNotEquals(order.before(), order.after());
        }
    }

    @Test
    void theSeedAloneDecidesTheOrder() {
        Order first = run(7);
        assertNotEquals(first.groups(), run(8).groups());
        assertEquals(first, run(7));
    }
}
