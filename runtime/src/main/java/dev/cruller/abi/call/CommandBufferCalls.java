package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_COMMAND_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.CommandBuffers;
import dev.cruller.runtime.api.MutableCommands;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.api.Svm;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.ArrayList;
import java.util.List;

/** Command buffers, the commands that are recorded in them, and updates of those. */
final class CommandBufferCalls {
    /** No memory lies below this. */
    private static final long LOWEST_ADDRESS = 1 << 16;

    private CommandBufferCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateCommandBufferKHR ->
                call.returns(CommandBuffers.create(call.list(HandleType.QUEUE), call.properties()));
            case clRetainCommandBufferKHR -> buffer(call).retain();
            case clReleaseCommandBufferKHR -> buffer(call).release();
            case clFinalizeCommandBufferKHR -> CommandBuffers.endRecording(buffer(call));
            case clEnqueueCommandBufferKHR ->
                call.enqueued(CommandBuffers.enqueue(call.optionalList(HandleType.QUEUE), buffer(call), call.waits()));
            case clGetCommandBufferInfoKHR -> call.answer(CommandBuffers.info(buffer(call), call.integer()));
            case clUpdateMutableCommandsKHR -> update(call, buffer(call));
            case clGetMutableCommandInfoKHR ->
                call.answer(MutableCommands.info(call.object(HandleType.MUTABLE_COMMAND), call.integer()));
            default -> record(call, buffer(call));
        }
    }

    private static ClCommandBuffer buffer(Call call) {
        return call.object(HandleType.COMMAND_BUFFER);
    }

    private static void record(Call call, ClCommandBuffer buffer) {
        if (call.word() != 0) {
            throw new ClException(
                    CL_INVALID_COMMAND_QUEUE, "command_queue must be NULL, since a command buffer has one queue");
        }
        ClQueue queue = CommandBuffers.recordingQueue(buffer);
        long properties = call.word();
        // The argument that older headers put here is a count or a memory object.
        Call.require(
                properties == 0
                        || (properties >= LOWEST_ADDRESS && !call.dispatcher().owns(properties)),
                "properties is no list; the program was built for a cl_khr_command_buffer before 0.9.5, and this is 0.9.8");
        if (call.entry() == EntryPoint.clCommandNDRangeKernelKHR) {
            recordLaunch(call, buffer, HostMemory.readProperties(properties));
            return;
        }
        Call.require(properties == 0 || HostMemory.readLong(properties) == 0, "only a launch has properties");
        Command command =
                switch (call.entry()) {
                    case clCommandBarrierWithWaitListKHR -> Queues.barrier(queue);
                    case clCommandSVMMemcpyKHR -> Svm.copy(queue, call.host(), call.host(), call.word());
                    case clCommandSVMMemFillKHR -> Svm.fill(queue, call.host(), call.host(), call.word(), call.word());
                    default -> TransferCalls.onDevice(call, queue);
                };
        List<Integer> waits = call.syncPoints();
        long syncPoint = call.word();
        Call.require(call.word() == 0, "mutable_handle must be NULL, since only a launch can be updated");
        HostMemory.writeInt(syncPoint, CommandBuffers.record(buffer, command, waits));
    }

    private static void recordLaunch(Call call, ClCommandBuffer buffer, long[] properties) {
        LaunchRequest request = KernelCalls.request(call);
        List<Integer> waits = call.syncPoints();
        long syncPoint = call.word();
        long handle = call.word();
        Call.require(
                handle == 0 || buffer.context().target().has(MutableCommands.EXTENSION),
                "mutable_handle must be NULL without " + MutableCommands.EXTENSION);
        ClMutableCommand command = MutableCommands.record(buffer, properties, request, waits);
        HostMemory.writeInt(syncPoint, command.syncPoint());
        if (handle != 0) {
            HostMemory.writeLong(handle, call.handle(command));
        }
    }

    private static void update(Call call, ClCommandBuffer buffer) {
        int count = call.count();
        long types = call.listOf(count, CL_INVALID_VALUE);
        long[] configs = HostMemory.readLongs(call.listOf(count, CL_INVALID_VALUE), count);
        List<MutableCommands.Update> updates = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Call.require(
                    HostMemory.readInt(types + (long) Integer.BYTES * i)
                            == CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR,
                    "the only type of config is CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR");
            Call.require(configs[i] != 0, "a config is NULL");
            updates.add(Structs.dispatchConfig(call, configs[i]));
        }
        MutableCommands.apply(buffer, updates);
    }
}
