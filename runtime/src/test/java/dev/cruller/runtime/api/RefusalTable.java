package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_DEVICE_PARTITION_EQUALLY;
import static dev.cruller.runtime.Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.cruller.runtime.ErrorNames;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Rows of a call and the code that refuses it. Each row also checks that the call made and changed nothing. */
abstract class RefusalTable {
    final Rig rig = new Rig();
    final ClContext context = rig.context;
    final ClDevice device = rig.device;
    final ClQueue queue = rig.queue;
    final ClContext otherContext = rig.context(List.of(device));
    final ClContext goneContext = Rig.released(rig.context(List.of(device)));
    final ClQueue otherQueue = Queues.create(otherContext, device, 0);
    final ClQueue goneQueue = Rig.released(rig.queue(0));
    final ClDevice otherDevice = Devices.partition(device, new long[] {CL_DEVICE_PARTITION_EQUALLY, 3, 0})
            .getFirst();
    final List<ClEvent> foreign = List.of(Events.createUser(otherContext));
    final MemorySegment host = Arena.ofAuto().allocate(4096, 128).fill((byte) 0x55);

    private final List<DynamicTest> rows = new ArrayList<>();
    private final List<ClMemory> watched = new ArrayList<>();

    /** Adds the rows. */
    abstract void describe();

    @TestFactory
    final List<DynamicTest> refusals() {
        describe();
        return rows;
    }

    /** Makes every row check that an object keeps its bytes and its mappings. */
    final <T extends ClMemory> T watch(T memory) {
        memory.bytes().fill((byte) (watched.size() + 1));
        watched.add(memory);
        return memory;
    }

    final void row(String name, int code, Runnable call) {
        rows.add(DynamicTest.dynamicTest(name + ": " + ErrorNames.of(code), () -> {
            List<Object> before = state();
            assertFalse(Rig.refused(code, call).getMessage().isBlank());
            Queues.finish(queue);
            assertEquals(before, state());
        }));
    }

    /** The rows that every command has, given one that is otherwise right. */
    final void command(String name, BiConsumer<ClQueue, List<ClEvent>> call) {
        row(name + " on a released queue", CL_INVALID_COMMAND_QUEUE, () -> call.accept(goneQueue, foreign));
        row(name + " after another context's event", CL_INVALID_CONTEXT, () -> call.accept(queue, foreign));
    }

    /** Also the row of a command that takes an object. */
    final void objectCommand(String name, BiConsumer<ClQueue, List<ClEvent>> call) {
        command(name, call);
        row(name + " on another context's queue", CL_INVALID_CONTEXT, () -> call.accept(otherQueue, List.of()));
    }

    /** Also the row of a blocking command. */
    final void blockingCommand(String name, BiConsumer<ClQueue, List<ClEvent>> call) {
        command(name, call);
        ClEvent failed = Events.createUser(context);
        Events.setUserStatus(failed, -1);
        row(
                name + " after a failed event",
                CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                () -> call.accept(queue, List.of(failed)));
    }

    private List<Object> state() {
        List<Object> state =
                new ArrayList<>(List.of(rig.platform.liveObjects(), ByteBuffer.wrap(host.toArray(JAVA_BYTE))));
        for (ClMemory memory : watched) {
            state.add(List.of(
                    memory.mapCount(),
                    memory.referenceCount(),
                    ByteBuffer.wrap(memory.bytes().toArray(JAVA_BYTE))));
        }
        return state;
    }
}
