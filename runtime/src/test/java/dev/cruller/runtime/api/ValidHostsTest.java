package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE_INVALIDATE_REGION;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random hosts that keep to the specification get no finding, and the values that plain arrays give. */
class ValidHostsTest extends CheckedRig {
    private static final int LENGTH = 16;

    private final Random random = new Random(11);
    private final ClQueue loose = rig.queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    private final ClKernel increment = rig.kernel(INCREMENT);
    private final List<Runnable> onceEnded = new ArrayList<>();
    private ClEvent last = Queues.enqueue(queue, Queues.marker(queue), true, Rig.NOW);

    /** A buffer, what it should hold, and the memory that it was made over, if any. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares them.
    private record Modelled(ClBuffer buffer, int[] values, MemorySegment lent) {}

    @Test
    void getNoFindingAndTheRightValues() {
        MemorySegment host = ints(0);
        MemorySegment svm = Svm.allocate(rig.context, 0, 4 * LENGTH, 0);
        follow(Svm.fill(queue, svm, ints(0), 4, 4 * LENGTH));
        List<Modelled> all = Arrays.asList(
                new Modelled(filled(0), new int[LENGTH], null),
                new Modelled(filled(0), new int[LENGTH], null),
                new Modelled(over(host), new int[LENGTH], host),
                new Modelled(over(svm), new int[LENGTH], null));
        for (int step = 0; step < 5000; step++) {
            Collections.shuffle(all, random);
            int from = random.nextInt(LENGTH);
            step(all.get(0), all.get(1), from, 1 + random.nextInt(LENGTH - from));
            assertClean();
        }
        synchronise();
        all.forEach(each -> assertArrayEquals(each.values(), rig.read(each.buffer())));
        assertClean();
    }

    private void step(Modelled one, Modelled other, int from, int count) {
        long offset = 4L * from;
        long size = 4L * count;
        int value = random.nextInt();
        int[] before = Arrays.copyOfRange(one.values(), from, from + count);
        MemorySegment own =
                one.lent() == null || random.nextBoolean() ? null : one.lent().asSlice(offset, size);
        switch (random.nextInt(8)) {
            case 0 -> {
                Rig.setObject(increment, 0, one.buffer());
                follow(Launches.ndRange(queue, increment, 1, Rig.list(from), Rig.list(count), null));
                IntStream.range(from, from + count).forEach(i -> one.values()[i]++);
            }
            case 1 -> {
                follow(BufferCommands.fill(queue, one.buffer(), ints(value), 4, offset, size));
                Arrays.fill(one.values(), from, from + count, value);
            }
            case 2 -> {
                follow(BufferCommands.copy(queue, one.buffer(), other.buffer(), offset, 0, size));
                System.arraycopy(before, 0, other.values(), 0, count);
            }
            case 3 -> {
                MemorySegment source = ints(value);
                if (own == null) {
                    onceEnded.add(() -> source.fill((byte) 0));
                } else {
                    synchronise();
                    own.copyFrom(source.asSlice(0, size));
                }
                follow(BufferCommands.write(queue, one.buffer(), offset, size, own == null ? source : own));
                Arrays.fill(one.values(), from, from + count, value);
            }
            case 4 -> {
                MemorySegment target = own == null ? ints(0).asSlice(0, size) : own;
                follow(BufferCommands.read(queue, one.buffer(), offset, size, target));
                onceEnded.add(() -> assertArrayEquals(before, target.toArray(JAVA_INT)));
                follow(BufferCommands.write(queue, other.buffer(), 0, size, target));
                System.arraycopy(before, 0, other.values(), 0, count);
                if (own != null) {
                    synchronise();
                }
            }
            case 5, 6 -> {
                long flags = List.of(CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION)
                        .get(random.nextInt(3));
                Command.Map map = BufferCommands.map(queue, one.buffer(), flags, offset, size);
                follow(map);
                synchronise();
                if (!map.invalidates()) {
                    assertArrayEquals(before, map.view().toArray(JAVA_INT));
                }
                if (map.forWriting() && random.nextBoolean()) {
                    follow(BufferCommands.read(queue, other.buffer(), 0, size, map.view()));
                    System.arraycopy(other.values(), 0, one.values(), from, count);
                } else if (map.forWriting()) {
                    map.view().copyFrom(ints(value).asSlice(0, size));
                    Arrays.fill(one.values(), from, from + count, value);
                }
                follow(unmap(one.buffer(), map.view()));
            }
            default -> synchronise();
        }
    }

    /** Enqueues a command after the last, on either queue, and sometimes lets it run ahead of the host. */
    private void follow(Command command) {
        ClQueue chosen = random.nextBoolean() ? queue : loose;
        last = Queues.enqueue(chosen, command, false, List.of(last));
        Queues.flush(chosen);
        if (random.nextBoolean()) {
            unseen(last);
        }
    }

    private void synchronise() {
        switch (random.nextInt(4)) {
            case 0 -> last.await();
            case 1 -> Queues.finish(last.queue());
            case 2 -> {
                while (last.pollStatus() != CL_COMPLETE) {
                    Thread.onSpinWait();
                }
            }
            default -> {
                CompletableFuture<Integer> called = new CompletableFuture<>();
                Events.addCallback(last, CL_COMPLETE, called::complete);
                called.join();
            }
        }
        onceEnded.forEach(Runnable::run);
        onceEnded.clear();
    }
}
