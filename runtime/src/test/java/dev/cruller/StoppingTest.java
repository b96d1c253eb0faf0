package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kernels that never end. */
class StoppingTest extends ApiFixture {
    /** The body of each is on line 3. */
    private static String endless(String loop) {
        return "void step(global int *a) { a[1]++; }\nkernel void k(global int *a) {\n" + loop
                + "\n}\nkernel void fine(global int *a) { a[0] = 7; }";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;) {}",
                "while (a[0] == 0) step(a);",
                "for (ulong i = 0; i < ULONG_MAX; i++) a[1] = a[1] * 3 + 1;",
                "for (uchar i = 0; i < 300; i++) a[1]++;",
                "for (int i = 0; i <= a[0] + INT_MAX; i++) a[1]++;",
                "for (;;) for (int i = 0; i < a[0] + 9; i++) a[1]++;",
                "while (get_global_id(0) == 5) a[1]++;",
                "while (atomic_add(a, 0) == 0) {}",
                "while (*(volatile global int *) a == 0) {}",
                "while (a[0] == 0) barrier(CLK_GLOBAL_MEM_FENCE);",
                "if (a[0]) goto second; first: a[1]++; second: a[1] ^= 5; goto first;"
            })
    void theTimeLimitNamesKernelAndLoopAndTheContextGoesOn(String loop) {
        for (Code code : List.of(Code.SCALAR, Code.VECTOR)) {
            try (Context limited =
                    Context.create(Settings.defaults().threads(2).code(code).timeLimit(Duration.ofMillis(50)))) {
                Kernel kernel = limited.build(endless(loop)).kernel("k");
                KernelFault fault = faultInLoop(() -> kernel.run(Range.of(16).withLocal(8), new int[2]));
                assertEquals("was stopped by the time limit of 50 ms", fault.description());
                Buffer<int[]> buffer = limited.buffer(new int[] {3});
                assertArrayEquals(new int[] {3}, buffer.read());
            }
        }
    }

    /** Such a loop is not interrupted, so the next work-item of the group must not begin it. */
    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void aLongCountedLoopIsNotBegunOnceTheLimitHasPassed(Code code) {
        try (Context limited = Context.create(Settings.defaults().code(code).timeLimit(Duration.ofMillis(50)))) {
            Kernel kernel = limited.build(
                            endless("for (uint i = 0, n = 100000 + a[0] + get_group_id(0) % 2; i < n; i++) a[1] *= 3;"))
                    .kernel("k");
            faultInLoop(() -> kernel.run(Range.of(1L << 30).withLocal(1024), new int[2]));
        }
    }

    /** On a busy machine the limit may pass before the first work-item has reached its loop. */
    private static KernelFault faultInLoop(Executable launch) {
        KernelFault fault;
        int tries = 0;
        do {
            fault = assertThrows(KernelFaultException.class, launch).fault();
        } while (fault.location().line() != 3 && ++tries < 100);
        assertEquals(
                List.of(KernelFault.Kind.CANCELLED, "k", 3),
                List.of(fault.kind(), fault.kernel(), fault.location().line()));
        return fault;
    }

    @Test
    void aKernelWithinTheLimitIsLeftAlone() {
        try (Context limited = Context.create(Settings.defaults().timeLimit(Duration.ofHours(1)))) {
            int[] result = {0};
            limited.build(endless("")).kernel("fine").run(Range.of(1), result);
            assertEquals(7, result[0]);
        }
    }

    /** JUnit's {@code @Timeout} interrupts the test's thread, as this does. Each wait would otherwise hang the close. */
    @ParameterizedTest
    @ValueSource(strings = {"event", "another queue", "out-of-order queue"})
    void anInterruptStopsAllThatTheThreadWaitsFor(String awaited) throws InterruptedException {
        Program program = context.build(endless("for (;;) {}"));
        Buffer<int[]> buffer = context.buffer(new int[2]);
        Queue queue = context.newQueue(Queue.Option.OUT_OF_ORDER);
        List<Event> launches = new ArrayList<>();
        CountDownLatch running = new CountDownLatch(awaited.equals("event") ? 1 : 2);
        for (long left = running.getCount(); left > 0; left--) {
            launches.add(queue.launch(program.kernel("k"), Range.of(1), buffer));
            launches.getLast().when(Event.Status.RUNNING, running::countDown);
        }
        running.await();
        Thread.currentThread().interrupt();
        assertThrows(
                OpenClException.class,
                switch (awaited) {
                    case "event" -> launches.getFirst()::await;
                    case "another queue" ->
                        context.queue().after(launches.toArray(Event[]::new)).marker()::await;
                    default -> queue::finish;
                });
        assertTrue(Thread.interrupted());
        for (Event launch : launches) {
            assertContains(assertThrows(OpenClException.class, launch::await).rule(), "interrupted");
        }
        int[] result = {0};
        try (Queue later = context.newQueue()) {
            later.launch(program.kernel("fine"), Range.of(1), buffer);
            later.read(buffer.slice(0, 1), result).await();
        }
        assertEquals(7, result[0]);
    }

    @Test
    void cancellingStopsALaunchThatIsYetToRunAndNoOtherCommand() {
        try (Context plain = Context.create()) {
            Buffer<int[]> buffer = plain.buffer(new int[1]);
            Kernel kernel =
                    plain.build("kernel void k(global int *a) { *a += 1; }").kernel("k");
            UserEvent gate = plain.userEvent();
            Event fill = plain.queue().after(gate).fill(buffer, 7);
            Event launch = plain.queue().launch(kernel, Range.of(1), buffer);
            fill.cancel();
            launch.cancel();
            gate.complete();
            fill.await();
            assertThrows(OpenClException.class, launch::await);
            assertEquals(7, buffer.read()[0]);
        }
    }
}
