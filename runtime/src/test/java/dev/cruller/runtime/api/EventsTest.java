package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_BUFFER_CREATE_TYPE_REGION;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_COMPLETE;
import static dev.cruller.runtime.Cl.CL_PROFILING_COMMAND_QUEUED;
import static dev.cruller.runtime.Cl.CL_QUEUED;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static dev.cruller.runtime.Cl.CL_QUEUE_PROFILING_ENABLE;
import static dev.cruller.runtime.Cl.CL_RUNNING;
import static dev.cruller.runtime.Cl.CL_SUBMITTED;
import static dev.cruller.runtime.api.Rig.NOW;
import static dev.cruller.runtime.api.Rig.number;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of commands, failure, callbacks and lifetimes. Native kernels stand for any command. */
@Timeout(60)
final class EventsTest {
    private final Rig rig = new Rig();
    private final ClQueue queue = rig.queue;
    private final List<Object> log = new CopyOnWriteArrayList<>();

    private ClEvent note(ClQueue on, Object entry, ClEvent... waits) {
        return Rig.run(on, () -> log.add(entry), waits);
    }

    private ClEvent user() {
        return Events.createUser(rig.context);
    }

    @Test
    void anInOrderQueueHoldsEverythingBehindAWaitingCommand() {
        ClEvent gate = user();
        ClEvent first = note(queue, 1, gate);
        ClEvent second = note(queue, 2);
        Queues.flush(queue);
        assertEquals(List.of(CL_QUEUED, CL_QUEUED), List.of(first.status(), second.status()));
        Events.setUserStatus(gate, CL_COMPLETE);
        Queues.finish(queue);
        assertEquals(List.of(1, 2), log);
    }

    @Test
    void anOutOfOrderQueueStopsAtBarriersAndNotAtMarkers() {
        ClQueue loose = rig.queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        ClEvent gate = user();
        note(loose, "gated", gate);
        ClEvent marker = Queues.enqueue(loose, Queues.marker(loose), false, NOW);
        Events.await(List.of(note(loose, "free")));
        Queues.enqueue(loose, Queues.barrier(loose), false, NOW);
        ClEvent last = note(loose, "last");
        assertEquals(List.of(CL_QUEUED, CL_QUEUED), List.of(marker.status(), last.status()));
        Events.setUserStatus(gate, CL_COMPLETE);
        Queues.finish(loose);
        assertEquals(List.of("free", "gated", "last"), log);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void randomGraphsAcrossQueuesRunInDependencyOrder(long seed) {
        Random random = new Random(seed);
        List<ClQueue> queues = List.of(queue, rig.queue(0), rig.queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
        ClEvent gate = user();
        List<ClEvent> events = new ArrayList<>(List.of(gate));
        ClEvent[] latest = {gate, gate, gate};
        AtomicInteger inOrder = new AtomicInteger();
        for (int i = 0; i < 500; i++) {
            int chosen = random.nextInt(3);
            ClEvent wait = events.get(random.nextInt(events.size()));
            ClEvent before = chosen == 2 ? wait : latest[chosen];
            Runnable check =
                    () -> inOrder.addAndGet(wait.status() == CL_COMPLETE && before.status() == CL_COMPLETE ? 1 : 0);
            latest[chosen] = Rig.run(queues.get(chosen), check, wait);
            events.add(latest[chosen]);
            if (i == 250) {
                Events.setUserStatus(gate, CL_COMPLETE);
            } else if (i > 250 && random.nextInt(20) == 0) {
                Events.await(List.of(wait));
            }
        }
        queues.forEach(Queues::finish);
        assertEquals(500, inOrder.get());
    }

    @Test
    void severalThreadsShareAQueue() {
        int[] count = {0};
        ClBuffer buffer = rig.ints(7);
        List<CompletableFuture<Void>> threads = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Runnable client = () -> {
                for (int step = 0; step < 300; step++) {
                    Rig.run(queue, () -> count[0]++).release();
                    assertArrayEquals(new int[] {7}, rig.read(buffer));
                }
            };
            threads.add(CompletableFuture.runAsync(client, task -> new Thread(task).start()));
        }
        threads.forEach(CompletableFuture::join);
        assertEquals(1200, count[0]);
    }

    @Test
    void aCommandStartsWithNoFlush() {
        CompletableFuture<Thread> runner = new CompletableFuture<>();
        Rig.run(queue, () -> runner.complete(Thread.currentThread()));
        assertNotSame(Thread.currentThread(), runner.join());
    }

    @Test
    void aFlushReturnsWhileTheCommandWaitsForTheHost() {
        CompletableFuture<String> word = new CompletableFuture<>();
        Rig.run(queue, () -> log.add(word.join()));
        Queues.flush(queue);
        word.complete("go");
        Queues.finish(queue);
        assertEquals(List.of("go"), log);
    }

    @Test
    void aBlockingTransferRunsOnItsOwnThreadAfterAWorkersCommand() {
        ClBuffer buffer = rig.ints(1);
        ClEvent gate = user();
        Rig.run(queue, () -> buffer.bytes().set(JAVA_INT, 0, 2), gate);
        Rig.run(rig.queue(0), () -> Events.setUserStatus(gate, CL_COMPLETE));
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment confined = arena.allocate(JAVA_INT);
            Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, 4, confined), true, NOW);
            assertEquals(2, confined.get(JAVA_INT, 0));
        }
    }

    @Test
    void aLongTransferOfConfinedMemoryStaysOnItsThread() {
        int[] values = IntStream.range(0, 4 << 20).toArray();
        ClBuffer buffer = rig.ints(values);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment confined = arena.allocate(JAVA_INT, values.length);
            Queues.enqueue(queue, BufferCommands.read(queue, buffer, 0, confined.byteSize(), confined), true, NOW);
            assertEquals(-1, confined.mismatch(MemorySegment.ofArray(values)));
        }
    }

    @Test
    void aFailureReachesEveryDependantAndSkipsItsWork() {
        ClEvent gate = user();
        ClEvent last = note(queue, "direct", gate);
        for (int i = 0; i < 20_000; i++) {
            last = note(queue, "in order");
        }
        ClEvent across = note(rig.queue(0), "across", last);
        Events.setUserStatus(gate, -99);
        Rig.refused(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, () -> Events.await(List.of(across)));
        assertEquals(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, last.status());
        assertEquals(List.of(), log);
    }

    @Test
    void aQueueWorksAgainOnceTheHostHasSeenItsFailure() {
        ClBuffer buffer = rig.ints(5);
        List<Consumer<ClEvent>> looks = List.of(
                failed -> Rig.refused(CL_OUT_OF_RESOURCES, () -> Queues.finish(queue)),
                failed -> Rig.refused(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, () -> rig.read(buffer)),
                failed ->
                        Rig.refused(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, () -> Events.await(List.of(failed))));
        for (Consumer<ClEvent> look : looks) {
            look.accept(Rig.run(queue, () -> {
                throw new IllegalStateException("broken");
            }));
            assertArrayEquals(new int[] {5}, rig.read(buffer));
            Queues.finish(queue);
        }
        assertEquals(
                3, rig.errors.stream().filter(error -> error.contains("broken")).count());
    }

    @Test
    void callbacksComeInTheOrderOfTheirStatuses() {
        ClEvent gate = user();
        ClEvent command = note(queue, "work", gate);
        CompletableFuture<Integer> done = new CompletableFuture<>();
        Events.addCallback(command, CL_COMPLETE, done::complete);
        Events.addCallback(command, CL_RUNNING, log::add);
        Events.addCallback(command, CL_SUBMITTED, log::add);
        Events.setUserStatus(gate, CL_COMPLETE);
        assertEquals(CL_COMPLETE, done.join());
        assertEquals(List.of(CL_SUBMITTED, CL_RUNNING, "work"), log);
    }

    @Test
    void aFailedUserEventCallsBackOnceWithItsStatus() {
        ClEvent event = user();
        Events.addCallback(event, CL_COMPLETE, log::add);
        Events.setUserStatus(event, -5);
        Events.addCallback(event, CL_RUNNING, log::add);
        assertEquals(List.of(-5, -5), log);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallbackMayEndAnotherEventAndReleaseItsOwn(boolean alreadyComplete) {
        ClEvent event = user();
        ClEvent other = user();
        if (alreadyComplete) {
            Events.setUserStatus(event, CL_COMPLETE);
        }
        Events.addCallback(event, CL_COMPLETE, status -> {
            Events.setUserStatus(other, CL_COMPLETE);
            event.release();
            log.add(event.isDestroyed());
        });
        if (!alreadyComplete) {
            Events.setUserStatus(event, CL_COMPLETE);
        }
        assertEquals(List.of(false), log);
        assertTrue(event.isDestroyed());
        assertEquals(CL_COMPLETE, other.status());
    }

    @Test
    void aCallbackThatThrowsIsReportedAndStopsNothing() {
        ClEvent event = user();
        Events.addCallback(event, CL_COMPLETE, status -> {
            throw new AssertionError("from the callback");
        });
        Events.addCallback(event, CL_COMPLETE, log::add);
        Events.setUserStatus(event, CL_COMPLETE);
        assertEquals(List.of(CL_COMPLETE), log);
        assertTrue(rig.errors.getFirst().contains("from the callback"));
    }

    @Test
    void releasedObjectsLiveUntilTheirLastCommandEnds() {
        ClBuffer buffer = rig.buffer(0, 256);
        ClBuffer part = Buffers.createSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, 128, 4);
        rig.context.onDestroy(() -> log.add("context"));
        buffer.onDestroy(() -> log.add("buffer, added first"));
        buffer.onDestroy(() -> log.add("buffer, added last"));
        part.onDestroy(() -> log.add("part"));
        ClEvent gate = user();
        ClEvent command = Queues.enqueue(
                queue, Launches.nativeKernel(queue, () -> log.add("work"), List.of(part)), false, List.of(gate));
        List.of(buffer, part, queue, rig.context).forEach(ClObject::release);
        assertEquals(List.of(), log);
        Events.setUserStatus(gate, CL_COMPLETE);
        Events.await(List.of(command));
        gate.release();
        command.release();
        assertEquals(List.of("work", "part", "buffer, added last", "buffer, added first", "context"), log);
        assertEquals(0, rig.platform.liveObjects());
    }

    @Test
    void timesRiseAndLieOnTheHostsTimer() {
        ClQueue timed = rig.queue(CL_QUEUE_PROFILING_ENABLE);
        List<Long> times = new ArrayList<>(List.of(Devices.timer(rig.device)));
        ClEvent event = note(timed, "work");
        Queues.finish(timed);
        for (int name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; name++) {
            times.add(number(Events.profilingInfo(event, name)));
        }
        times.add(Devices.timer(rig.device));
        assertEquals(times.stream().sorted().toList(), times);
    }

    @Test
    void anInterruptedReadNeverTouchesItsMemory() {
        ClBuffer buffer = rig.ints(9);
        ClEvent gate = user();
        int[] target = {0};
        Thread.currentThread().interrupt();
        Rig.refused(
                CL_OUT_OF_RESOURCES,
                () -> Queues.enqueue(
                        queue,
                        BufferCommands.read(queue, buffer, 0, 4, MemorySegment.ofArray(target)),
                        true,
                        List.of(gate)));
        assertTrue(Thread.interrupted());
        Events.setUserStatus(gate, CL_COMPLETE);
        Rig.refused(CL_OUT_OF_RESOURCES, () -> Queues.finish(queue));
        assertEquals(0, target[0]);
        assertArrayEquals(new int[] {9}, rig.read(buffer));
    }
}
