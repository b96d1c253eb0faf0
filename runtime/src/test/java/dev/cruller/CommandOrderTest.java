package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check for commands that nothing orders. */
class CommandOrderTest extends CheckedFixture {
    private final Queue first = context.newQueue();
    private final Queue second = context.newQueue();
    private final Queue loose = context.newQueue(Queue.Option.OUT_OF_ORDER);
    private final Buffer<int[]> buffer = context.buffer(new int[64]);

    @Test
    void namesBothCommandsAndTheFirstSharedByte() {
        loose.fill(buffer.slice(4, 8), 1);
        loose.read(buffer, new int[64]);
        loose.finish();
        Finding finding = only(Check.ORDER);
        assertEquals(
                "a transfer to the host reads at offset 16 of a buffer of 256 bytes, and no event orders it after an earlier command",
                finding.description());
        assertEquals("runtime/src/test/java/dev/cruller/CommandOrderTest.java", inRepository(finding.location()));
        assertEquals("loose.read(buffer, new int[64]);", finding.sourceLine().strip());
        assertEquals(
                "loose.fill(buffer.slice(4, 8), 1);",
                finding.notes().getFirst().sourceLine().strip());
        assertEquals(
                "a fill writes at offset 16 of a buffer of 256 bytes",
                finding.notes().getFirst().description());
    }

    /** A copy of the sources that is no Git checkout has the module's folder as its root. */
    private static String inRepository(SourceLocation location) {
        return (Files.exists(Path.of("../.git")) ? "" : "runtime/") + location.file();
    }

    @ParameterizedTest
    @ValueSource(strings = {"wait list", "await", "finish", "status", "future", "marker", "later command"})
    void eachWayOfOrderingCounts(String way) {
        Event filled = first.fill(buffer, 1);
        Queue reader = second;
        switch (way) {
            case "wait list" -> reader = second.after(filled);
            case "await" -> filled.await();
            case "finish" -> first.finish();
            case "status" -> {
                while (filled.status() != Event.Status.COMPLETE) {
                    Thread.onSpinWait();
                }
            }
            case "future" -> filled.toFuture().join();
            case "marker" -> second.after(first.marker()).marker();
            default -> first.marker().await();
        }
        reader.read(buffer, new int[64]).await();
        first.finish();
        assertClean();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aUserEventPassesOnWhatTheHostHadSeen(boolean waitsFirst) {
        UserEvent gate = context.userEvent();
        second.after(gate).marker();
        second.read(buffer, new int[64]);
        Event filled = first.fill(buffer, 1);
        if (waitsFirst) {
            filled.await();
        }
        gate.complete();
        context.close();
        assertEquals(waitsFirst ? 0 : 1, context.findings().size());
    }

    @Test
    void rectanglesThatInterleaveDoNotClash() {
        first.write(Window.of(buffer, 8, Region.of(0, 0, 4, 8)), new int[32]);
        second.write(Window.of(buffer, 8, Region.of(4, 0, 4, 8)), new int[32]);
        first.finish();
        second.finish();
        assertClean();
        first.write(Window.of(buffer, 8, Region.of(0, 0, 4, 8)), new int[32]);
        second.write(Window.of(buffer, 8, Region.of(3, 2, 4, 2)), new int[8]);
        context.close();
        ApiFixture.assertContains(only(Check.ORDER).description(), "offset " + 4 * (2 * 8 + 3));
    }

    @Test
    void memoryThatIsUsedAgainHasNoPast() throws InterruptedException {
        for (int i = 0; i < 50; i++) {
            try (Buffer<int[]> fresh = context.allocate(ElementType.INT, 64)) {
                CountDownLatch freed = new CountDownLatch(1);
                fresh.whenFreed(freed::countDown);
                loose.fill(fresh, i);
                fresh.close();
                freed.await();
            }
        }
        context.close();
        assertClean();
    }

    @Test
    void hostMemoryCountsToo() {
        MemorySegment host = Arena.ofAuto().allocate(256);
        first.read(buffer, host);
        second.write(context.allocate(ElementType.INT, 64), host);
        context.close();
        assertEquals("the host's memory", only(Check.ORDER).object());
    }

    @Test
    void kernelsClashOnlyOnTheBytesThatTheyTouch() {
        Kernel kernel = kernel("kernel void k(global int *a, int odd) { a[2 * get_global_id(0) + odd] = 1; }");
        first.launch(kernel, Range.of(32), buffer, 0);
        second.launch(kernel, Range.of(32), buffer, 1);
        first.finish();
        second.finish();
        assertClean();
        first.launch(kernel, Range.of(32), buffer, 1);
        second.read(buffer.slice(8, 8), new int[8]);
        context.close();
        assertEquals(
                "kernel k writes a[9]", only(Check.ORDER).notes().getFirst().description());
    }

    @Test
    void atomicsNeedNoOrder() {
        Kernel kernel = kernel("kernel void k(global int *a) { atomic_inc(a); }");
        first.launch(kernel, Range.of(4), buffer);
        second.launch(kernel, Range.of(4), buffer);
        context.close();
        assertClean();
    }

    /** Random programs, against reachability in a graph of the specification's rules. */
    @Test
    void agreesWithAGraphOfTheRules() {
        Random random = new Random(5);
        int faulty = 0;
        for (int round = 0; round < 300; round++) {
            Context own = quiet(Settings.defaults().check(Check.ORDER));
            boolean clashes = runRandomCommands(own, random);
            own.close();
            assertEquals(clashes, !own.findings().isEmpty(), "round " + round);
            faulty += clashes ? 1 : 0;
        }
        assertTrue(faulty > 30 && faulty < 270, faulty + " of the programs are faulty");
    }

    private record Step(Event event, int queue, boolean fences, int element, boolean writes, Set<Integer> before) {}

    private static boolean runRandomCommands(Context context, Random random) {
        List<Queue> queues =
                List.of(context.newQueue(), context.newQueue(), context.newQueue(Queue.Option.OUT_OF_ORDER));
        Buffer<int[]> buffer = context.buffer(new int[3]);
        List<Step> steps = new ArrayList<>();
        Set<Integer> seenByHost = new HashSet<>();
        boolean clashes = false;
        for (int n = 0; n < 6; n++) {
            int index = random.nextInt(3);
            int awaited = n > 0 && random.nextBoolean() ? random.nextInt(n) : -1;
            Queue queue = awaited < 0
                    ? queues.get(index)
                    : queues.get(index).after(steps.get(awaited).event());
            int kind = random.nextInt(8);
            int element = kind < 2 ? -1 : random.nextInt(3);
            boolean writes = kind >= 5;
            Set<Integer> before = new HashSet<>(seenByHost);
            for (int i = 0; i < n; i++) {
                Step step = steps.get(i);
                if (i == awaited || (step.queue() == index && (step.fences() || (kind < 2 && awaited < 0)))) {
                    before.addAll(step.before());
                }
            }
            for (int i = 0; i < n; i++) {
                Step step = steps.get(i);
                clashes |=
                        element >= 0 && step.element() == element && (writes || step.writes()) && !before.contains(i);
            }
            before.add(n);
            Event event = kind < 2
                    ? kind == 0 ? queue.barrier() : queue.marker()
                    : writes
                            ? queue.fill(buffer.slice(element, 1), n)
                            : queue.read(buffer.slice(element, 1), new int[1]);
            steps.add(new Step(event, index, index < 2 || kind == 0, element, writes, before));
            if (random.nextInt(5) == 0) {
                Step step = steps.get(random.nextInt(steps.size()));
                step.event().await();
                seenByHost.addAll(step.before());
            }
        }
        return clashes;
    }
}
