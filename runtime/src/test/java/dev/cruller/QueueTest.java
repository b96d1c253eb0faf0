package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

class QueueTest extends ApiFixture {
    private static final String APPEND = "kernel void k(global int *n, int digit) { *n = 10 * *n + digit; }";
    private static final Range ONE = Range.of(1);

    @Test
    void anInOrderQueueKeepsItsOrder() {
        Kernel append = kernel(APPEND);
        Buffer<int[]> number = context.buffer(new int[1]);
        int[] result = new int[1];
        try (Queue queue = context.newQueue()) {
            for (int digit = 1; digit <= 5; digit++) {
                queue.launch(append, ONE, number, digit);
            }
            queue.migrate(number);
            queue.read(number, result);
        }
        assertEquals(12345, result[0]);
    }

    @Test
    void anOutOfOrderQueueFollowsEvents() {
        Kernel append = kernel(APPEND);
        Buffer<int[]> number = context.buffer(new int[1]);
        Queue queue = context.newQueue(Queue.Option.OUT_OF_ORDER);
        UserEvent gate = context.userEvent();
        Event held = queue.after(gate).launch(append, ONE, number, 2);
        queue.launch(append, ONE, number, 1).await();
        queue.barrier();
        Event last = queue.launch(append, ONE, number, 3);
        assertNotEquals(Event.Status.COMPLETE, held.status());
        gate.complete();
        context.queue().after(last).marker();
        assertArrayEquals(new int[] {123}, number.read());
    }

    @Test
    void failureReachesDependants() throws InterruptedException {
        Buffer<int[]> number = context.buffer(new int[1]);
        UserEvent gate = context.userEvent();
        Event fill = context.newQueue().after(gate).fill(number, 5);
        CountDownLatch failed = new CountDownLatch(1);
        fill.when(Event.Status.FAILED, failed::countDown);
        gate.fail();
        failed.await();
        assertEquals(Event.Status.FAILED, fill.status());
        assertInstanceOf(
                OpenClException.class,
                assertThrows(ExecutionException.class, fill.toFuture()::get).getCause());
        assertArrayEquals(new int[1], number.read());
    }

    @Test
    void closingDoesNotWaitForAnOpenUserEvent() {
        Event held = context.queue().after(context.userEvent()).marker();
        context.close();
        assertEquals(Event.Status.FAILED, held.status());
    }

    @Test
    void runsJavaCodeInItsTurn() {
        List<String> order = new CopyOnWriteArrayList<>();
        context.queue().run(() -> order.add("first"));
        context.queue().run(() -> order.add("second")).toFuture().join();
        assertEquals(List.of("first", "second"), order);
    }

    @Test
    void profilesOnTheDevicesClock() {
        long before = device.nanoTime();
        Event.Profile profile = context.queue()
                .launch(kernel(APPEND), ONE, context.buffer(new int[1]), 1)
                .profile();
        List<Long> times = List.of(
                before, profile.queued(), profile.submitted(), profile.started(), profile.ended(), device.nanoTime());
        assertEquals(times.stream().sorted().toList(), times);
        assertEquals(
                "CL_PROFILING_INFO_NOT_AVAILABLE",
                assertThrows(OpenClException.class, context.newQueue().marker()::profile)
                        .codeName());
    }

    @Test
    void aBackgroundLaunchCopiesOnlyConstArrays() {
        Kernel copy = kernel("kernel void k(global const int *from, global int *to) { *to = *from; }");
        Buffer<int[]> to = context.buffer(new int[1]);
        UserEvent gate = context.userEvent();
        int[] from = {8};
        context.queue().after(gate).launch(copy, ONE, from, to);
        from[0] = 9;
        gate.complete();
        assertArrayEquals(new int[] {8}, to.read());
        assertRefused(
                "CL_INVALID_ARG_VALUE", "pass a Buffer", () -> context.queue().launch(copy, ONE, from, from));
    }

    @Test
    void copiesBetweenBuffersAndSegments() {
        Buffer<int[]> buffer = context.buffer(new int[] {1, 2, 3, 4});
        MemorySegment into = Arena.ofAuto().allocate(ValueLayout.JAVA_INT, 4);
        context.queue().copy(buffer.slice(0, 2), buffer.slice(2, 2));
        context.queue().read(buffer, into).await();
        assertArrayEquals(new int[] {1, 2, 1, 2}, into.toArray(ValueLayout.JAVA_INT));
        assertRefused(
                "CL_MEM_COPY_OVERLAP", "overlap", () -> context.queue().copy(buffer.slice(0, 2), buffer.slice(1, 2)));
    }
}
