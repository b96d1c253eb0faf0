package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static dev.cruller.runtime.Cl.CL_SUBMITTED;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random graphs of commands, made by several threads on queues of both kinds, with user events, failures, callbacks
 * that throw, and releases while commands are pending. The property {@code cruller.test.graphs} sets how many seeds are tried.
 */
class CommandGraphTest {
    private static final int THREADS = 3;
    private static final int QUEUES = 4;
    private static final int STEPS = 40;

    @Test
    void ordersHoldAndCallbacksRunOnce() {
        for (int seed = 0; seed < Integer.getInteger("cruller.test.graphs", 200); seed++) {
            Graph graph = new Graph(seed);
            try {
                assertTimeoutPreemptively(Duration.ofMinutes(2), graph::check);
            } catch (AssertionError e) {
                throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
            }
        }
    }

    /** A command or a user event, with what the specification says that it follows. */
    private static final class Node {
        final List<Node> waits = new ArrayList<>();
        final List<Node> queuedBehind = new ArrayList<>();
        final AtomicInteger runs = new AtomicInteger();
        final List<AtomicInteger> callbacks = new ArrayList<>();
        ClEvent event;
        boolean fails;
        boolean works;

        boolean failed() {
            return event.status() < 0;
        }

        List<Node> predecessors() {
            return Stream.concat(waits.stream(), queuedBehind.stream()).toList();
        }
    }

    /** A queue, with its commands since the last barrier, and that barrier. Its lock makes their order known. */
    private record Lane(ClQueue queue, boolean inOrder, List<Node> recent, List<Node> barrier) {}

    private static final class Graph {
        final long seed;
        final Rig rig;
        final List<Lane> lanes = new ArrayList<>();
        final List<Node> nodes = new CopyOnWriteArrayList<>();
        final List<String> wrong = new CopyOnWriteArrayList<>();
        final AtomicInteger liveBuffers = new AtomicInteger();

        Graph(long seed) {
            this.seed = seed;
            rig = new Rig("schedule", seed % 3 == 0 ? Long.toString(seed) : "off");
            for (int i = 0; i < QUEUES; i++) {
                lanes.add(new Lane(
                        rig.queue(i % 2 == 0 ? 0 : CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                        i % 2 == 0,
                        new ArrayList<>(),
                        new ArrayList<>()));
            }
        }

        void check() throws InterruptedException, ExecutionException {
            SplittableRandom seeds = new SplittableRandom(seed);
            try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
                List<Callable<Object>> hosts = Stream.generate(seeds::split)
                        .limit(THREADS)
                        .map(random -> Executors.callable(() -> host(random)))
                        .toList();
                for (Future<Object> host : threads.invokeAll(hosts)) {
                    host.get();
                }
            }
            // A user event holds a command back while its queue and its context are released.
            Node gate = userEvent(seeds);
            command(seeds, List.of(gate));
            lanes.forEach(lane -> lane.queue().release());
            rig.queue.release();
            rig.context.release();
            end(gate);
            nodes.forEach(Graph::await);
            while (rig.platform.liveObjects() > 0) {
                Thread.sleep(1);
            }
            assertEquals(List.of(), wrong);
            assertEquals(0, liveBuffers.get());
            nodes.forEach(Graph::verify);
        }

        /** A thread ends its own user events before it blocks, so that no correct runtime can deadlock. */
        void host(SplittableRandom random) {
            List<Node> open = new ArrayList<>();
            for (int step = 0; step < STEPS; step++) {
                int choice = random.nextInt(12);
                if (choice == 0) {
                    open.add(userEvent(random));
                } else if (choice == 1 && !open.isEmpty()) {
                    end(open.remove(random.nextInt(open.size())));
                } else if (choice == 2) {
                    Queues.flush(pick(lanes, random).queue());
                } else if (choice == 3 && !nodes.isEmpty()) {
                    open.forEach(this::end);
                    open.clear();
                    block(random);
                } else {
                    command(random, List.of());
                }
            }
            open.forEach(this::end);
        }

        void block(SplittableRandom random) {
            ClQueue queue = pick(lanes, random).queue();
            if (random.nextBoolean()) {
                await(pick(nodes, random));
                return;
            }
            try {
                Queues.finish(queue);
            } catch (ClException failure) {
                assertEquals(CL_OUT_OF_RESOURCES, failure.code());
            }
        }

        Node userEvent(SplittableRandom random) {
            Node node = new Node();
            node.fails = random.nextInt(6) == 0;
            node.event = Events.createUser(rig.context);
            listen(node, random);
            nodes.add(node);
            return node;
        }

        void end(Node user) {
            Events.setUserStatus(user.event, user.fails ? -1 : CL_COMPLETE);
            user.event.release();
        }

        void command(SplittableRandom random, List<Node> waits) {
            Node node = new Node();
            node.waits.addAll(waits);
            for (int left = nodes.isEmpty() ? 0 : random.nextInt(3); left > 0; left--) {
                node.waits.add(pick(nodes, random));
            }
            Lane lane = pick(lanes, random);
            int kind = random.nextInt(8);
            boolean barrier = kind == 0;
            node.works = kind > 1;
            node.fails = node.works && random.nextInt(40) == 0;
            List<ClEvent> events = node.waits.stream().map(wait -> wait.event).toList();
            synchronized (lane.recent()) {
                node.queuedBehind.addAll(lane.barrier());
                if (!node.works && events.isEmpty()) {
                    node.queuedBehind.addAll(lane.recent());
                }
                node.event = node.works
                        ? work(lane.queue(), node, events)
                        : barrier
                                ? Queues.enqueue(lane.queue(), Queues.barrier(lane.queue()), false, events)
                                : Queues.enqueue(lane.queue(), Queues.marker(lane.queue()), false, events);
                if (barrier || lane.inOrder()) {
                    lane.barrier().clear();
                    lane.barrier().add(node);
                }
                lane.recent().add(node);
            }
            listen(node, random);
            nodes.add(node);
            node.event.release();
        }

        /** The command has a buffer that the host releases at once. */
        ClEvent work(ClQueue queue, Node node, List<ClEvent> waits) {
            ClBuffer buffer = rig.ints(System.identityHashCode(node));
            liveBuffers.incrementAndGet();
            buffer.onDestroy(liveBuffers::decrementAndGet);
            ClEvent event = Queues.enqueue(
                    queue,
                    Launches.nativeKernel(
                            queue,
                            () -> {
                                node.runs.incrementAndGet();
                                requireOrder(node);
                                require(
                                        !buffer.isDestroyed()
                                                && buffer.bytes().get(JAVA_INT, 0) == System.identityHashCode(node),
                                        "a buffer was freed in use");
                                if (node.fails) {
                                    throw new IllegalStateException("as planned");
                                }
                            },
                            List.of(buffer)),
                    false,
                    waits);
            buffer.release();
            return event;
        }

        void listen(Node node, SplittableRandom random) {
            for (int left = random.nextInt(3); left > 0; left--) {
                int status = random.nextInt(CL_SUBMITTED + 1);
                boolean throwing = random.nextInt(8) == 0;
                AtomicInteger calls = new AtomicInteger();
                node.callbacks.add(calls);
                Events.addCallback(node.event, status, reached -> {
                    calls.incrementAndGet();
                    require(
                            node.event.status() <= status && (reached == status || reached == node.event.status()),
                            "a callback came early or with the wrong status");
                    if (status == CL_COMPLETE) {
                        require(reached == node.event.status(), "a callback missed a failure");
                        requireOrder(node);
                    }
                    if (throwing) {
                        throw new IllegalStateException("as planned");
                    }
                });
            }
        }

        void requireOrder(Node node) {
            require(
                    node.predecessors().stream().allMatch(earlier -> earlier.event.status() <= CL_COMPLETE),
                    "a command went ahead of one that it follows");
        }

        void require(boolean holds, String otherwise) {
            if (!holds) {
                wrong.add(otherwise);
            }
        }

        static void await(Node node) {
            try {
                node.event.await();
                assertEquals(CL_COMPLETE, node.event.status());
            } catch (ClException e) {
                assertTrue(node.failed());
            }
        }

        /** A failure must pass through a wait list. Along a queue it may, until the host has seen it. */
        static void verify(Node node) {
            boolean skipped = node.event.status() == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
            assertTrue(skipped || node.waits.stream().noneMatch(Node::failed), "a failure was lost");
            assertTrue(!skipped || node.predecessors().stream().anyMatch(Node::failed), "a failure came from nowhere");
            assertEquals(skipped || node.fails, node.failed());
            assertEquals(node.works && !skipped ? 1 : 0, node.runs.get());
            node.callbacks.forEach(calls -> assertEquals(1, calls.get(), "calls of a callback"));
        }

        static <T> T pick(List<T> list, SplittableRandom random) {
            return list.get(random.nextInt(list.size()));
        }
    }
}
