package dev.cruller;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandBufferTest extends ApiFixture {
    private static final String ADD = "kernel void k(global int *a, int n) { a[get_global_id(0)] += n; }";
    private static final String STEP = "kernel void k(global int *a, int n) { a[0] = a[0] * 10 + n; }";

    @Test
    void itIsRecordedOnceAndRunsManyTimes() {
        Buffer<int[]> sums = context.buffer(new int[] {1, 2, 3, 4});
        Buffer<int[]> copy = context.allocate(ElementType.INT, 4);
        CommandBuffer commands = context.queue().newCommandBuffer();
        commands.launch(kernel(ADD), Range.of(4), sums, 10);
        commands.copy(sums, copy);
        commands.fill(copy.slice(0, 1), -1);
        assertArrayEquals(new int[] {1, 2, 3, 4}, sums.read());
        for (int i = 0; i < 3; i++) {
            context.queue().submit(commands);
        }
        assertArrayEquals(new int[] {-1, 32, 33, 34}, copy.read());
        assertRefused("CL_INVALID_OPERATION", "has been finalized", () -> commands.fill(copy, 0));
    }

    @Test
    void aChangeLeavesSubmittedRunsAsTheyWere() {
        Buffer<int[]> first = context.buffer(new int[4]);
        Buffer<int[]> second = context.buffer(new int[4]);
        CommandBuffer commands = context.queue().newCommandBuffer();
        CommandBuffer.Launch launch = commands.launch(kernel(ADD), Range.of(4), first, 1);
        UserEvent go = context.userEvent();
        context.queue().after(go).submit(commands);
        launch.setArguments(second, 5);
        launch.setRange(Range.of(2).withOffset(1));
        context.queue().submit(commands);
        go.complete();
        assertArrayEquals(new int[] {1, 1, 1, 1}, first.read());
        assertArrayEquals(new int[] {0, 5, 5, 0}, second.read());
        assertRefused("CL_INVALID_OPERATION", "recorded with 1 dimensions", () -> launch.setRange(Range.of(2, 2)));
    }

    @Test
    void itKeepsItsMemoryUntilThatIsReplacedOrItIsClosed() {
        List<String> freed = new CopyOnWriteArrayList<>();
        Buffer<int[]> first = context.buffer(new int[1]);
        Buffer<int[]> second = context.buffer(new int[1]);
        first.whenFreed(() -> freed.add("first"));
        second.whenFreed(() -> freed.add("second"));
        CommandBuffer commands = context.queue().newCommandBuffer();
        CommandBuffer.Launch launch = commands.launch(kernel(ADD), Range.of(1), first, 1);
        first.close();
        context.queue().submit(commands).await();
        assertEquals(List.of(), freed);
        launch.setArguments(second, 1);
        second.close();
        assertEquals(List.of("first"), freed);
        commands.close();
        assertEquals(List.of("first", "second"), freed);
    }

    @Test
    void cancellingARunStopsItsKernelAndWhatFollows() {
        Kernel spin = kernel("kernel void k(volatile global int *a) { while (a[0] == 0) {} }");
        Buffer<int[]> flag = context.buffer(new int[1]);
        Buffer<int[]> later = context.buffer(new int[1]);
        Queue queue = context.newQueue();
        CommandBuffer commands = queue.newCommandBuffer();
        commands.launch(spin, Range.of(1), flag);
        commands.fill(later, 7);
        Event run = queue.submit(commands);
        while (run.status().compareTo(Event.Status.RUNNING) < 0) {
            Thread.onSpinWait();
        }
        run.cancel();
        assertRefused("CL_OUT_OF_RESOURCES", "was stopped", run::await);
        assertArrayEquals(new int[] {0}, later.read());

        flag.write(new int[] {1});
        queue.submit(commands).await();
        assertArrayEquals(new int[] {7}, later.read());
    }

    @Test
    void stepsAndBarriersOrderItUnderEverySchedule() {
        for (int seed = 0; seed < 8; seed++) {
            try (Context shuffled =
                    CheckedFixture.quiet(Settings.defaults().checkAll().schedule(seed))) {
                Kernel step = shuffled.build(STEP).kernel("k");
                Buffer<int[]> digits = shuffled.allocate(ElementType.INT, 1);
                Queue queue = shuffled.newQueue(Queue.Option.OUT_OF_ORDER);
                CommandBuffer commands = queue.newCommandBuffer();
                CommandBuffer.Step one =
                        commands.after(commands.fill(digits, 0)).launch(step, Range.of(1), digits, 1);
                commands.after(one).barrier();
                commands.launch(step, Range.of(1), digits, 2);
                commands.barrier();
                commands.launch(step, Range.of(1), digits, 3);
                queue.after(queue.submit(commands))
                        .launch(step, Range.of(1), digits, 4)
                        .await();
                assertArrayEquals(new int[] {1234}, digits.read());
                assertEquals(List.of(), shuffled.findings());
            }
        }
    }

    @Test
    void runsFromSeveralThreadsDoNotMixInOneQueue() {
        Kernel step = kernel("kernel void k(global int *a, int n) { a[1] += a[0] != n; a[0] = (n + 1) % 3; }");
        Buffer<int[]> state = context.buffer(new int[2]);
        CommandBuffer commands = context.queue().newCommandBuffer();
        IntStream.range(0, 3).forEach(n -> commands.launch(step, Range.of(1), state, n));
        IntStream.range(0, 400).parallel().forEach(_ -> context.queue().submit(commands));
        assertArrayEquals(new int[] {0, 0}, state.read());
    }

    @Test
    void itsEventSpansItsCommandsOnAnotherQueue() {
        Queue timed = context.newQueue(Queue.Option.PROFILING);
        List<Long> printedAt = new CopyOnWriteArrayList<>();
        context.onPrintf(_ -> printedAt.add(device.nanoTime()));
        CommandBuffer commands = context.queue().newCommandBuffer();
        commands.launch(kernel("kernel void k(void) { printf(\"here\\n\"); }"), Range.of(1));
        Event.Profile times = timed.submit(commands).profile();
        List<Long> inOrder =
                List.of(times.queued(), times.submitted(), times.started(), printedAt.getFirst(), times.ended());
        assertEquals(inOrder.stream().sorted().toList(), inOrder);
    }

    @Test
    void theChildrenOfALaunchEndBeforeTheNextCommand() {
        Buffer<int[]> digits = context.buffer(new int[1]);
        Kernel parent = kernel(
                "kernel void k(global int *a) { enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ a[0] = a[0] * 10 + 1; }); }");
        CommandBuffer commands = context.queue().newCommandBuffer();
        commands.launch(parent, Range.of(1), digits);
        commands.launch(kernel(STEP), Range.of(1), digits, 2);
        context.queue().submit(commands);
        context.queue().submit(commands);
        assertArrayEquals(new int[] {1212}, digits.read());
    }

    @Test
    void aFaultFailsItsEventAndSkipsWhatFollows() {
        Buffer<int[]> small = context.buffer(new int[1]);
        CommandBuffer commands = context.queue().newCommandBuffer();
        CommandBuffer.Launch launch = commands.launch(kernel(ADD), Range.of(1).withOffset(1), small, 1);
        commands.fill(small, 9);
        KernelFaultException thrown =
                assertThrows(KernelFaultException.class, context.queue().submit(commands)::await);
        assertEquals("CL_OUT_OF_RESOURCES", thrown.codeName());
        assertArrayEquals(new int[] {0}, small.read());
        launch.setRange(Range.of(1));
        context.queue().submit(commands);
        assertArrayEquals(new int[] {9}, small.read());
    }

    @Test
    void aMissingSyncPointNamesBothCommandsAndTheFix() {
        try (Context checked = CheckedFixture.quiet(Settings.defaults().checkAll())) {
            Buffer<int[]> data = checked.buffer(new int[4]);
            CommandBuffer commands = checked.newQueue(Queue.Option.OUT_OF_ORDER).newCommandBuffer();
            commands.fill(data, 1);
            commands.launch(checked.build(ADD).kernel("k"), Range.of(4), data, 1);
            // An in-order queue need not give the commands an order that they were not recorded with.
            checked.queue().submit(commands).await();
            assertEquals(
                    List.of(Check.ORDER),
                    checked.findings().stream().map(Finding::check).toList());
            String text = checked.findings().getFirst().toString();
            assertContains(
                    text,
                    "kernel k (command 2 of a command buffer) writes a[0], and no sync point orders it after command 1");
            assertContains(text, "or record a barrier between them");
            assertContains(text, "note: a fill (command 1 of a command buffer) writes at offset 0");
            assertContains(text, "commands.fill(data, 1);");
        }
    }

    @Test
    void aFailingLaunchIsCapturedWithTheBuffersThatItReachesByAddress(@TempDir Path folder) {
        String source =
                "kernel void k(global ulong *table, global int *out) { out[0] = ((global int *) table[0])[INDEX]; }";
        try (Context capturing = CheckedFixture.quiet(Settings.defaults().capture(folder))) {
            capturing.onError(_ -> {});
            Buffer<int[]> data = capturing.buffer(new int[] {5, 6, 7});
            Buffer<long[]> table = capturing.buffer(new long[] {data.slice(1, 2).deviceAddress()});
            CommandBuffer commands = capturing.queue().newCommandBuffer();
            commands.launch(
                    capturing.build(source.replace("INDEX", "2")).kernel("k"),
                    Range.of(1),
                    table,
                    capturing.buffer(new int[1]));
            assertContains(
                    assertThrows(KernelFaultException.class, capturing.queue().submit(commands)::await)
                            .getMessage(),
                    "which has 12 bytes");
        }
        Capture capture = Capture.read(folder.resolve("k-1.capture"));
        try (Context checked = CheckedFixture.quiet(capture.settings().checkAll())) {
            MemorySegment out = capture.replay(checked.build(source.replace("INDEX", "1")))
                    .memory()
                    .get("out");
            assertArrayEquals(new int[] {7}, out.toArray(JAVA_INT));
            assertEquals(List.of(), checked.findings());
        }
    }

    @Test
    void aProfileWithoutTheExtensionsRefusesThem() {
        try (Context gpu = Context.create(Settings.defaults().deviceProfile("desktop-gpu"))) {
            assertRefused("CL_INVALID_OPERATION", "cl_khr_command_buffer", gpu.queue()::newCommandBuffer);
            assertRefused(
                    "CL_INVALID_OPERATION", "cl_ext_buffer_device_address", gpu.buffer(new int[1])::deviceAddress);
        }
    }
}
