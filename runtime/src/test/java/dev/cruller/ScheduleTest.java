package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The setting {@code schedule}. */
@Timeout(120)
class ScheduleTest {
    /** The order in which three in-order queues of three commands run. Command {@code 10 * q + i} is the ith of queue q. */
    private static List<Integer> order(long seed) {
        List<Integer> order = new CopyOnWriteArrayList<>();
        try (Context context = Context.create(Settings.defaults().schedule(seed))) {
            List<Queue> queues = List.of(context.newQueue(), context.newQueue(), context.newQueue());
            for (int i = 0; i < 3; i++) {
                for (int q = 0; q < 3; q++) {
                    int number = 10 * q + i;
                    queues.get(q).run(() -> order.add(number));
                }
            }
            queues.forEach(Queue::finish);
        }
        return order;
    }

    @Test
    void aSeedGivesOneOrderAndSeedsDiffer() {
        Set<List<Integer>> orders = new HashSet<>();
        for (long seed = 0; seed < 20; seed++) {
            List<Integer> order = order(seed);
            assertEquals(order, order(seed));
            for (int q = 0; q < 3; q++) {
                int queue = q;
                assertEquals(
                        List.of(10 * q, 10 * q + 1, 10 * q + 2),
                        order.stream().filter(number -> number / 10 == queue).toList());
            }
            orders.add(order);
        }
        assertTrue(orders.size() >= 10, orders::toString);
    }

    /** The place that each work-item got in a queue. */
    private static int[] tickets(long seed) {
        try (Context context = Context.create(Settings.defaults().schedule(seed))) {
            int[] tickets = new int[64];
            context.build(
                            "kernel void k(global int *tickets, global int *next) { tickets[get_global_id(0)] = atomic_inc(next); }")
                    .kernel("k")
                    .run(Range.of(64).withLocal(16), tickets, new int[1]);
            return tickets;
        }
    }

    @Test
    void theSeedReachesWorkItems() {
        assertArrayEquals(tickets(1), tickets(1));
        assertFalse(Arrays.equals(tickets(1), tickets(2)));
    }

    private static Set<Integer> valuesRead(boolean ordered) {
        Set<Integer> seen = new HashSet<>();
        for (long seed = 0; seed < 20; seed++) {
            try (Context context = Context.create(Settings.defaults().schedule(seed))) {
                Buffer<int[]> buffer = context.buffer(new int[] {0});
                Queue queue = context.newQueue(Queue.Option.OUT_OF_ORDER);
                Event written = queue.fill(buffer, 1);
                int[] read = {-1};
                (ordered ? queue.after(written) : queue).read(buffer, read).await();
                seen.add(read[0]);
            }
        }
        return seen;
    }

    @Test
    void aMissingEventShowsAndAGivenOneHolds() {
        assertEquals(Set.of(0, 1), valuesRead(false));
        assertEquals(Set.of(1), valuesRead(true));
    }

    @Test
    void aHostThatNeverWaitsStillGetsItsResults() throws InterruptedException {
        try (Context context = Context.create(Settings.defaults().schedule(1))) {
            Event polled = context.queue().marker();
            while (polled.status() != Event.Status.COMPLETE) {
                Thread.onSpinWait();
            }
            assertEquals(
                    Event.Status.COMPLETE,
                    context.queue().marker().toFuture().join().status());
            CountDownLatch unseen = new CountDownLatch(1);
            context.queue().run(unseen::countDown);
            unseen.await();
        }
    }
}
