package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_FLAGS_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_MUTABLE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_FINALIZED_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_KHR;
import static dev.cruller.runtime.Cl.CL_COMPLETE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_INVALID_MUTABLE_COMMAND_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ARGUMENTS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ASSERTS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.findings.Check;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Command buffers as a C host uses them. */
class CommandBufferRulesTest extends CheckedRig {
    private static final List<Integer> NO_WAITS = List.of();
    private final ClBuffer data = filled(0);

    private static ClCommandBuffer buffer(ClQueue on, long flags) {
        return CommandBuffers.create(List.of(on), Rig.list(CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0));
    }

    private static ClMutableCommand record(ClCommandBuffer buffer, ClKernel kernel, long... properties) {
        return MutableCommands.record(
                buffer, properties, LaunchRequest.of(kernel, 1, null, Rig.list(8), Rig.list(4)), NO_WAITS);
    }

    private static ClEvent run(ClCommandBuffer buffer, ClEvent... waits) {
        buffer.endRecording();
        return CommandBuffers.enqueue(List.of(), buffer, List.of(waits));
    }

    private static MutableCommands.Update resize(ClMutableCommand command, long global) {
        return MutableCommands.update(
                command,
                new MutableCommands.DispatchConfig(List.of(), List.of(), List.of(), null, Rig.list(global), null),
                _ -> null);
    }

    private ClCommandBuffer reader(long flags) {
        ClCommandBuffer buffer = buffer(rig.queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), flags);
        record(buffer, rig.kernel("kernel void k(global int *a) { if (a[0]) __builtin_trap(); }", data));
        return buffer;
    }

    @Test
    void runsThatMayOverlapNeedTheFlag() {
        ClCommandBuffer allowed = reader(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
        Events.await(List.of(run(allowed), run(allowed)));
        ClCommandBuffer plain = buffer(allowed.queue(), 0);
        record(plain, rig.kernel(INCREMENT, data));
        run(plain, run(plain)).await();
        ClEvent first = run(plain);
        ClEvent gate = Events.createUser(rig.context);
        ClEvent second = run(plain, gate);
        first.await();
        Events.setUserStatus(gate, CL_COMPLETE);
        second.await();
        assertClean();
        Events.await(List.of(unseen(run(plain)), run(plain)));
        assertOnly(Check.ORDER, "CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR");
    }

    @Test
    void simultaneousRunsMayStillNotWriteTheSameBytes() {
        ClCommandBuffer buffer =
                buffer(rig.queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
        record(buffer, rig.kernel(SEVENS, data));
        Events.await(List.of(run(buffer), run(buffer)));
        assertOnly(Check.ORDER, "writes a[0], and no event orders it");
    }

    @Test
    void itIsNotOrderedWithOtherCommandsOfAnOutOfOrderQueue() {
        ClCommandBuffer buffer = reader(0);
        Queues.enqueue(buffer.queue(), write(data, ints(0)), false, Rig.NOW);
        run(buffer);
        buffer.queue().finish();
        assertOnly(Check.ORDER, "kernel k (command 1 of a command buffer) reads a[0], and no event orders it");
    }

    @Test
    void aLongBufferInOrderHasNoFindings() {
        ClCommandBuffer buffer = buffer(queue, 0);
        ClKernel kernel = rig.kernel(INCREMENT, data);
        for (int i = 0; i < 1100; i++) {
            record(buffer, kernel);
        }
        run(buffer);
        run(buffer);
        assertEquals(2200, rig.read(data)[7]);
        assertClean();
    }

    @Test
    void anUpdateIsMadeWholeOrNotAtAll() {
        ClCommandBuffer buffer = buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR);
        ClKernel kernel = rig.kernel(INCREMENT, data);
        ClMutableCommand free = record(buffer, kernel);
        ClMutableCommand fixed =
                record(buffer, kernel, CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, 0);
        ClMutableCommand bounded = record(
                buffer,
                kernel,
                CL_MUTABLE_DISPATCH_ASSERTS_KHR,
                CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR,
                0);
        Rig.refused(CL_INVALID_OPERATION, () -> MutableCommands.apply(buffer, List.of(resize(free, 16))));
        CommandBuffers.endRecording(buffer);
        for (MutableCommands.Update bad : List.of(resize(fixed, 4), resize(bounded, 12), resize(bounded, 7))) {
            Rig.refused(CL_INVALID_OPERATION, () -> MutableCommands.apply(buffer, List.of(resize(free, 16), bad)));
        }
        ClMutableCommand foreign = record(buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR), kernel);
        Rig.refused(CL_INVALID_MUTABLE_COMMAND_KHR, () -> MutableCommands.apply(buffer, List.of(resize(foreign, 4))));
        MutableCommands.apply(buffer, List.of(resize(bounded, 4)));
        run(buffer);
        assertArrayEquals(new int[] {3, 3, 3, 3, 2, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0}, rig.read(data));
    }

    @Test
    void onlyABufferThatCanBeUpdatedMayLackArguments() {
        ClKernel kernel = rig.kernel(INCREMENT);
        Rig.refused(CL_INVALID_KERNEL_ARGS, () -> record(buffer(queue, 0), kernel));
        ClCommandBuffer buffer = buffer(queue, CL_COMMAND_BUFFER_MUTABLE_KHR);
        record(buffer, kernel);
        Rig.refused(CL_INVALID_OPERATION, () -> run(buffer));
        assertEquals(
                CL_COMMAND_BUFFER_STATE_FINALIZED_KHR,
                Rig.number(CommandBuffers.info(buffer, CL_COMMAND_BUFFER_STATE_KHR)));
    }

    @Test
    void aSyncPointOfAnotherBufferIsRefused() {
        ClCommandBuffer buffer = buffer(queue, 0);
        CommandBuffers.record(buffer, Queues.barrier(queue), NO_WAITS);
        int foreign = CommandBuffers.record(buffer(queue, 0), Queues.barrier(queue), NO_WAITS);
        Rig.refused(
                CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
                () -> CommandBuffers.record(buffer, Queues.barrier(queue), List.of(foreign)));
    }

    @Test
    void sharedMemoryThatWasFreedIsNotUsed() {
        MemorySegment shared = Svm.allocate(rig.context, 0, 64, 0);
        ClCommandBuffer filling = buffer(queue, 0);
        CommandBuffers.record(filling, Svm.fill(queue, shared, ints(1), 4, 64), NO_WAITS);
        ClCommandBuffer launching = buffer(queue, 0);
        ClKernel kernel = rig.kernel(SEVENS);
        KernelArguments.setSvm(kernel, 0, shared.address());
        record(launching, kernel);
        run(launching, run(filling)).await();
        Svm.free(rig.context, shared.address());
        Rig.refused(CL_INVALID_OPERATION, () -> run(filling));
        Rig.refused(CL_INVALID_KERNEL_ARGS, () -> run(launching));
    }

    @Test
    void anInjectedRefusalEnqueuesNothing() {
        Rig failing = new Rig("inject", "launch:2");
        ClBuffer counts = failing.ints(new int[8]);
        ClCommandBuffer buffer = buffer(failing.queue, 0);
        record(buffer, failing.kernel(INCREMENT, counts));
        record(buffer, failing.kernel(INCREMENT, counts));
        Rig.refused(CL_OUT_OF_RESOURCES, () -> run(buffer));
        assertEquals(0, failing.read(counts)[0]);
        run(buffer);
        assertEquals(2, failing.read(counts)[0]);
    }
}
