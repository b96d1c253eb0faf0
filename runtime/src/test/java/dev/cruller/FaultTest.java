package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FaultTest extends ApiFixture {
    private static final Source OVERRUN = Source.of("shift.cl", """
            kernel void shift(global int *out)
            {
                out[get_global_id(0) + 1] = 7;
            }""");

    @ParameterizedTest
    @EnumSource(names = {"SCALAR", "VECTOR"})
    void aWritePastTheEndIsLocatedAndChangesNothingOutside(Code code) {
        try (Context forced = Context.create(Settings.defaults().code(code))) {
            Kernel shift = forced.build(OVERRUN).kernel("shift");
            Buffer<int[]> whole = forced.buffer(new int[128]);
            Buffer<int[]> out = whole.slice(0, 64);

            KernelFault fault = assertThrows(KernelFaultException.class, () -> shift.run(Range.of(64), out))
                    .fault();

            assertEquals(KernelFault.Kind.INVALID_WRITE, fault.kind());
            assertEquals("shift", fault.kernel());
            assertEquals("shift.cl", fault.location().file());
            assertEquals(3, fault.location().line());
            assertEquals(List.of(63L, 0L, 0L), fault.workItem());
            assertEquals("out", fault.object());
            assertEquals(256, fault.byteOffset());
            assertEquals(4, fault.byteSize());
            assertArrayEquals(new int[64], whole.slice(64, 64).read());

            out.fill(0);
            shift.run(Range.of(2), out);
            assertArrayEquals(new int[] {0, 7, 7, 0}, out.slice(0, 4).read());
        }
    }

    @Test
    void aFailedRunLeavesJavaMemoryAlone() {
        int[] out = new int[4];
        Kernel shift = context.build(OVERRUN).kernel("shift");
        KernelFaultException failure = assertThrows(KernelFaultException.class, () -> shift.run(Range.of(4), out));
        assertContains(failure.getMessage(), "shift.cl:3:");
        assertContains(failure.getMessage(), "kernel shift, work-item (3, 0, 0)");
        assertArrayEquals(new int[4], out);
    }

    @Test
    void aKernelMayGoOnAfterAFault() {
        List<KernelFault> faults = new CopyOnWriteArrayList<>();
        int[] out = new int[3];
        try (Context tolerant = Context.create(Settings.defaults().bounds(Bounds.REPORT))) {
            tolerant.onFault(faults::add);
            tolerant.build(OVERRUN).kernel("shift").run(Range.of(3), out);
        }
        assertArrayEquals(new int[] {0, 7, 7}, out);
        assertEquals(List.of(12L), faults.stream().map(KernelFault::byteOffset).toList());
    }

    @Test
    void closingReportsAFaultThatNobodyWaitedFor() {
        context.queue().launch(context.build(OVERRUN).kernel("shift"), Range.of(1), context.buffer(new int[1]));
        assertThrows(KernelFaultException.class, context::close);
    }

    @Test
    void anEndlessKernelCanBeCancelled() throws InterruptedException {
        Kernel endless = kernel("kernel void k(global volatile int *flag) { while (*flag == 0) {} }");
        Event launch = context.queue().launch(endless, Range.of(1), context.buffer(new int[1]));
        CountDownLatch running = new CountDownLatch(1);
        launch.when(Event.Status.RUNNING, running::countDown);
        running.await();
        launch.cancel();
        assertEquals(
                KernelFault.Kind.CANCELLED,
                assertThrows(KernelFaultException.class, launch::await).fault().kind());
    }
}
