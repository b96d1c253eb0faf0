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
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(strings = {"", "-cl-opt-disable"})
    void aFindingNamesTheElementTheIdsAndTheCalls(String options) {
        Source source = Source.of("calls.cl", """
                typedef struct { float position[3], mass; } Body;
                void place(global Body *body, int axis) { body->position[axis] = 1; }
                void weigh(global Body *body) { body->mass = 1; }
                void update(global Body *body, int axis) { place(body, axis);
                    weigh(body + 1); }
                kernel void step(global Body *bodies) {
                    if (get_global_id(0) == 16) update(bodies + 3, 3);
                }""");
        try (Context checked = Context.create(Settings.defaults().checkAll())) {
            List<String> found = new CopyOnWriteArrayList<>();
            checked.onFinding(finding -> found.add(finding.toString()));
            Kernel step = checked.build(source, options).kernel("step");
            Range range = Range.of(8).withLocal(4).withOffset(10);

            String fault = assertThrows(
                            KernelFaultException.class, () -> step.run(range, checked.buffer(new float[16])))
                    .getMessage();

            assertContains(
                    fault, "writes bodies[4].mass, outside argument 0 'bodies', which has 4 elements (64 bytes)");
            assertContains(fault, "local id (2, 0, 0) in work-group (1, 0, 0)");
            assertContains(fault, "in 'weigh', called at calls.cl:5:5; in 'update', called at calls.cl:7:33");
            assertContains(found.getFirst(), "uses bodies[3].position[3], past the end of bodies[3].position");
            assertContains(found.getFirst(), "local id (2, 0, 0) in work-group (1, 0, 0) [inner-bounds]");
            assertContains(found.getFirst(), "note: 'place' was called here");
            assertContains(found.getFirst(), "note: 'update' was called here\n    if (get_global_id(0) == 16)");
        }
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
