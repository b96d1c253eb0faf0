package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_DEVICE_HOST_UNIFIED_MEMORY;
import static dev.cruller.runtime.Cl.CL_EVENT_COMMAND_EXECUTION_STATUS;
import static dev.cruller.runtime.Cl.CL_MAP_READ;
import static dev.cruller.runtime.Cl.CL_MAP_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_MEM_USE_HOST_PTR;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.backend.launch.Extent;
import dev.cruller.findings.Check;
import dev.cruller.runtime.ClImageFormat;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.memory.Poison;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.scheduling.ClEvent;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With checks on, the device has memory of its own. The expected values are those that the specification promises. */
class SeparateMemoryTest extends CheckedRig {

    SeparateMemoryTest() {
        super("1");
    }

    @Test
    void aHostPointerIsStaleUntilItIsMapped() {
        MemorySegment host = ints(1);
        ClBuffer buffer = over(host);
        await(launch(INCREMENT, buffer));
        assertEquals(1, at(host, 0));
        MemorySegment view = map(buffer, CL_MAP_READ | CL_MAP_WRITE);
        assertEquals(List.of(host.address(), 2L), List.of(view.address(), (long) at(host, 15)));
        host.setAtIndex(JAVA_INT, 3, 10);
        start(unmap(buffer, view));
        await(launch(INCREMENT, buffer));
        assertEquals(11, rig.read(buffer)[3]);
        assertEquals(host.address(), Rig.number(MemoryObjects.info(buffer, CL_MEM_HOST_PTR)));
        assertClean();
    }

    @Test
    void aHostPointerMayBeWrittenAndReadAsATransfer() {
        MemorySegment host = ints(0);
        ClBuffer buffer = over(host);
        for (int round = 1; round <= 3; round++) {
            host.copyFrom(ints(round));
            start(write(buffer, host));
            start(launch(INCREMENT, buffer));
            start(read(buffer, host));
            await(launch(INCREMENT, buffer));
            assertEquals(round + 1, at(host, 0));
        }
        assertClean();
    }

    @Test
    void aWriteBehindAHostPointerCountsOnceAKernelReadsIt() {
        MemorySegment host = ints(1);
        ClBuffer buffer = over(host);
        host.fill((byte) 9);
        await(launch(SEVENS, buffer));
        await(launch(INCREMENT, buffer));
        assertClean();
        host.setAtIndex(JAVA_INT, 2, 100);
        await(launch(INCREMENT, buffer));
        assertEquals(9, rig.read(buffer)[2]);
        assertOnly(Check.HOST_MEMORY, "reads a[2], which the host has changed");
    }

    @Test
    void aMapOverwritesWhatTheHostWroteBeforeIt() {
        MemorySegment host = ints(1);
        ClBuffer buffer = over(host);
        host.setAtIndex(JAVA_INT, 1, 5);
        assertEquals(1, at(map(buffer, CL_MAP_WRITE), 1));
        assertOnly(Check.HOST_MEMORY, "offset 4");
    }

    @Test
    void anImageOverAHostPointerIsMappedByRows() {
        MemorySegment host = ints(1);
        ClImage image = Images.create(
                rig.context,
                Rig.NO_PROPERTIES,
                CL_MEM_USE_HOST_PTR,
                new ClImageFormat(CL_R, CL_SIGNED_INT32),
                Rig.plane(4, 4),
                host);
        await(ImageCommands.fill(queue, image, ints(7), Extent.ZERO, Rig.at(4, 4, 1)));
        MemorySegment view = rig.mapped(ImageCommands.map(queue, image, CL_MAP_WRITE, Rig.at(1, 1, 0), Rig.at(2, 2, 1)))
                .view();
        assertArrayEquals(new int[] {1, 1, 1, 1, 1, 7, 7, 1, 1, 7, 7, 1, 1, 1, 1, 1}, host.toArray(JAVA_INT));
        view.setAtIndex(JAVA_INT, 4, 9);
        start(unmap(image, view));
        MemorySegment texels = ints(0);
        await(ImageCommands.read(queue, image, Extent.ZERO, Rig.at(4, 4, 1), 0, 0, texels));
        assertArrayEquals(new int[] {7, 7, 7, 7, 7, 7, 7, 7, 7, 9, 7, 7, 7, 7, 7, 7}, texels.toArray(JAVA_INT));
        assertClean();
    }

    @Test
    void aWriteThroughAMappingForReadingIsDropped() {
        ClBuffer buffer = filled(1);
        MemorySegment view = map(buffer, CL_MAP_READ);
        view.setAtIndex(JAVA_INT, 5, 100);
        start(unmap(buffer, view));
        assertEquals(1, rig.read(buffer)[5]);
        assertOnly(Check.HOST_MEMORY, "offset 20 of a mapping that is only for reading");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pending", "launch", "release"})
    void aWriteAfterTheUnmapIsFoundBy(String way) {
        ClBuffer buffer = filled(1);
        MemorySegment view = map(buffer, CL_MAP_WRITE);
        ClEvent unmapped = start(unmap(buffer, view));
        if (!way.equals("pending")) {
            unmapped.await();
            assertEquals(Poison.WORD, at(view, 0));
        }
        view.setAtIndex(JAVA_INT, 1, 100);
        if (way.equals("release")) {
            buffer.release();
        } else {
            await(launch(INCREMENT, buffer));
        }
        assertOnly(Check.HOST_MEMORY, "the host has written at offset 4");
    }

    @Test
    void mapsMayOverlapOnlyForReading() {
        ClBuffer buffer = filled(1);
        rig.mapped(BufferCommands.map(queue, buffer, CL_MAP_READ, 0, 16));
        rig.mapped(BufferCommands.map(queue, buffer, CL_MAP_READ, 8, 16));
        rig.mapped(BufferCommands.map(queue, buffer, CL_MAP_WRITE, 24, 16));
        assertClean();
        rig.mapped(BufferCommands.map(queue, buffer, CL_MAP_WRITE, 36, 16));
        assertOnly(Check.MAPPED, "offset 36 of a buffer of 64 bytes, which is mapped for writing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wait", "finish", "poll", "later", "other queue", "callback", "host code"})
    void aReadArrivesWhenTheHostLearnsOfItsEndBy(String way) {
        MemorySegment host = ints(0);
        ClEvent read = unseen(start(read(filled(5), host)));
        Queues.flush(queue);
        assertEquals(0, at(host, 0));
        CompletableFuture<Integer> seen = new CompletableFuture<>();
        switch (way) {
            case "wait" -> read.await();
            case "finish" -> Queues.finish(queue);
            case "poll" -> Events.info(read, CL_EVENT_COMMAND_EXECUTION_STATUS);
            case "later" -> await(Queues.marker(queue));
            case "other queue" -> Queues.enqueue(rig.queue(0), Queues.marker(queue), true, List.of(read));
            case "callback" -> Events.addCallback(read, CL_COMPLETE, _ -> seen.complete(at(host, 0)));
            default -> unseen(Rig.run(queue, () -> seen.complete(at(host, 0))));
        }
        assertEquals(5, seen.getNow(at(host, 0)));
        assertClean();
    }

    @Test
    void aReadArrivesHoweverManyCommandsLater() {
        MemorySegment host = ints(0);
        start(read(filled(5), host));
        for (int i = 0; i < 5000; i++) {
            start(Queues.marker(queue)).release();
        }
        await(Queues.marker(queue));
        assertEquals(5, at(host, 0));
    }

    @Test
    void aMapThatDoesNotBlockArrivesLateToo() {
        Command.Map map = BufferCommands.map(queue, filled(5), CL_MAP_READ, 0, 64);
        ClEvent mapped = unseen(start(map));
        assertEquals(Poison.WORD, at(map.view(), 0));
        mapped.await();
        assertEquals(5, at(map.view(), 0));
    }

    @Test
    void transfersMayPassDataOnThroughTheHostsMemory() {
        ClBuffer target = filled(0);
        ClBuffer pinned = filled(0);
        MemorySegment staging = map(pinned, CL_MAP_WRITE);
        for (int value = 1; value <= 2; value++) {
            start(read(filled(value), staging));
            start(write(target, staging));
        }
        start(unmap(pinned, staging));
        assertEquals(List.of(2, 2), List.of(rig.read(target)[0], rig.read(pinned)[0]));
        assertClean();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSourceMayNotChangeUntilTheHostHasWaited(boolean hasRun) {
        MemorySegment host = ints(1);
        ClEvent write = start(write(filled(0), host));
        if (hasRun) {
            unseen(write);
        }
        host.setAtIndex(JAVA_INT, 3, 2);
        write.await();
        host.setAtIndex(JAVA_INT, 0, 2);
        Queues.finish(queue);
        assertOnly(Check.HOST_MEMORY, "changed offset 12 of the source of a transfer from the host");
    }

    @Test
    void aSourceMayBeFilledWhileAUserEventHoldsItsTransferBack() {
        MemorySegment host = ints(1);
        ClBuffer buffer = filled(0);
        ClEvent gate = Events.createUser(rig.context);
        start(Queues.marker(queue), gate);
        start(write(buffer, host));
        host.copyFrom(ints(2));
        Events.setUserStatus(gate, CL_COMPLETE);
        assertEquals(2, rig.read(buffer)[0]);
        assertClean();
    }

    @Test
    void memoryThatWasFreedTooEarlyIsLeftAlone() {
        try (Arena arena = Arena.ofShared()) {
            unseen(start(read(filled(1), arena.allocate(64))));
        }
        Queues.finish(queue);
        assertOnly(Check.HOST_MEMORY, "has freed the memory of a transfer to the host");
    }

    @Test
    void objectsOverOneHostPointerMayOnlyBeRead() {
        String copy = "kernel void k(global int *a, global int *b) { b[get_global_id(0)] = a[get_global_id(0)]; }";
        MemorySegment host = Arena.ofAuto().allocate(128, 4);
        ClBuffer first = over(host.asSlice(0, 96));
        await(launch(SEVENS, first));
        ClBuffer second = over(host.asSlice(32));
        await(launch(copy, first, filled(0)));
        await(launch(copy, second, filled(0)));
        await(BufferCommands.fill(queue, first, ints(1), 4, 0, 32));
        assertClean();
        await(launch(SEVENS, first));
        assertOnly(Check.ALIASING, "writes a[8], and another object over the same memory");
    }

    @Test
    void withoutTheCheckTheMemoryIsShared() {
        Rig shared = new Rig("check", "all,-host-memory");
        MemorySegment host = ints(1);
        ClBuffer buffer = Buffers.create(shared.context, Rig.NO_PROPERTIES, CL_MEM_USE_HOST_PTR, 64, host);
        shared.launch(shared.kernel(INCREMENT, buffer), 16).await();
        assertEquals(2, at(host, 0));
        assertEquals(
                List.of(1L, 0L),
                Stream.of(shared, rig)
                        .map(each -> Rig.number(Devices.info(each.device, CL_DEVICE_HOST_UNIFIED_MEMORY)))
                        .toList());
    }
}
