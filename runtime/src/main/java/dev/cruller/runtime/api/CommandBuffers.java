package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_CONTEXT_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_FLAGS_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_MUTABLE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_NUM_QUEUES_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_QUEUES_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_FINALIZED_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_STATE_RECORDING_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_COMMAND_BUFFER_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.memory.Box;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code cl_khr_command_buffer}. A command is checked by the same code as one that is enqueued, for the
 * queue that {@link #recordingQueue} gives.
 */
public final class CommandBuffers {
    public static final String EXTENSION = "cl_khr_command_buffer";
    private static final long MUTABLE_FLAGS = CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_MUTABLE_KHR;

    private CommandBuffers() {}

    public static ClCommandBuffer create(List<ClQueue> queues, long[] properties) {
        Rules.require(queues.size() == 1, CL_INVALID_VALUE, "a command buffer has exactly one queue");
        ClQueue queue = queues.getFirst();
        queue.checkAlive();
        queue.context().require(EXTENSION);
        PropertyList list = new PropertyList(
                properties,
                CL_INVALID_VALUE,
                CL_COMMAND_BUFFER_FLAGS_KHR,
                CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR);
        long flags = list.get(CL_COMMAND_BUFFER_FLAGS_KHR, 0);
        Rules.knownFlags(flags, MUTABLE_FLAGS, "command buffer flags");
        long assertions = MutableCommands.assertions(list.get(CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR, 0));
        Rules.require(
                (flags | assertions) == 0 || queue.context().target().has(MutableCommands.EXTENSION),
                CL_INVALID_PROPERTY,
                "the properties need " + MutableCommands.EXTENSION
                        + ", which the profile or the setting 'hide' removes");
        return new ClCommandBuffer(queue, properties, flags, assertions);
    }

    /** For the Java API: one that allows all that the device does. */
    public static ClCommandBuffer create(ClQueue queue) {
        long flags = queue.context().target().has(MutableCommands.EXTENSION) ? MUTABLE_FLAGS : 0;
        return create(List.of(queue), new long[] {CL_COMMAND_BUFFER_FLAGS_KHR, flags, 0});
    }

    /** The queue to check a new command for. */
    public static ClQueue recordingQueue(ClCommandBuffer buffer) {
        buffer.checkAlive();
        Rules.require(!buffer.isFinalized(), CL_INVALID_OPERATION, "the command buffer has been finalized");
        return buffer.queue();
    }

    /** Records a copy, a fill or a barrier, and gives its sync point. */
    public static int record(ClCommandBuffer buffer, Command command, List<Integer> syncPoints) {
        List<Box> sides =
                switch (command) {
                    case Command.Copy copy -> List.of(copy.source(), copy.target());
                    case Command.Fill fill -> List.of(fill.target());
                    default -> List.of();
                };
        List<MemorySegment> shared = sides.stream()
                .map(side -> buffer.context().svm().find(side.bytes().address()))
                .filter(Objects::nonNull)
                .toList();
        Command recorded =
                command instanceof Command.Marker ? new Command.Marker(CL_COMMAND_COMMAND_BUFFER_KHR) : command;
        return add(buffer, new RecordedCommand.Fixed(recorded, shared), syncPoints);
    }

    static int add(ClCommandBuffer buffer, RecordedCommand.Work work, List<Integer> syncPoints) {
        List<Integer> numbers = syncPoints.stream().map(buffer::numberOf).toList();
        Rules.require(
                !numbers.contains(0),
                CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
                "a sync point is not one of this command buffer's");
        synchronized (buffer) {
            recordingQueue(buffer);
            return buffer.add(work, numbers);
        }
    }

    /** clFinalizeCommandBufferKHR. */
    public static void endRecording(ClCommandBuffer buffer) {
        synchronized (buffer) {
            recordingQueue(buffer);
            buffer.endRecording();
        }
    }

    /**
     * Enqueues the commands as they now are, all of them or none.
     *
     * @param queues the one to use in place of the buffer's own, if any
     */
    public static ClEvent enqueue(List<ClQueue> queues, ClCommandBuffer buffer, List<ClEvent> waits) {
        buffer.checkAlive();
        Rules.require(queues.size() <= 1, CL_INVALID_VALUE, "a command buffer has exactly one queue");
        ClQueue queue = queues.isEmpty() ? buffer.queue() : queues.getFirst();
        queue.checkAlive();
        Rules.sameContext(buffer.context(), queue);
        Rules.require(
                queue.device().equals(buffer.queue().device()),
                CL_INVALID_DEVICE,
                "the queue is of another device than the one that the command buffer was recorded for");
        waits.forEach(event -> Rules.sameContext(buffer.context(), event));
        Rules.require(buffer.isFinalized(), CL_INVALID_OPERATION, "the command buffer has not been finalized");
        List<RecordedCommand> recorded = buffer.commands();
        List<Command> commands =
                recorded.stream().map(step -> commandOf(queue, step)).toList();
        for (Command command : commands) {
            Queues.injectFailure(queue, command);
        }
        return queue.enqueue(buffer, recorded, commands, waits);
    }

    private static Command commandOf(ClQueue queue, RecordedCommand recorded) {
        switch (recorded.work()) {
            case RecordedCommand.Fixed(Command command, List<MemorySegment> shared) -> {
                if (!shared.stream().allMatch(queue.context().svm()::isLive)) {
                    throw new ClException(
                            CL_INVALID_OPERATION,
                            "command " + recorded.number()
                                    + " uses shared memory that has been freed since it was recorded");
                }
                return command;
            }
            case RecordedCommand.Dispatch(LaunchRequest request, Command command) -> {
                if (command != null) {
                    return command;
                }
                int unset = new ArrayList<@Nullable BoundArgument>(request.arguments()).indexOf(null);
                if (unset >= 0) {
                    throw KernelArguments.refusal(
                            request.kernel(),
                            unset,
                            CL_INVALID_OPERATION,
                            "has not been set in command " + recorded.number());
                }
                return Launches.ndRange(queue, request);
            }
        }
    }

    public static Info info(ClCommandBuffer buffer, int name) {
        buffer.checkAlive();
        return switch (name) {
            case CL_COMMAND_BUFFER_QUEUES_KHR -> new Info.Handles(List.of(buffer.queue()));
            case CL_COMMAND_BUFFER_NUM_QUEUES_KHR -> new Info.Int32(1);
            case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR -> new Info.Int32(buffer.referenceCount());
            case CL_COMMAND_BUFFER_STATE_KHR -> new Info.Int32(state(buffer));
            case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR -> buffer.properties();
            case CL_COMMAND_BUFFER_CONTEXT_KHR -> new Info.Handle(buffer.context());
            default -> throw Rules.unknownQuery("a command buffer", name);
        };
    }

    private static int state(ClCommandBuffer buffer) {
        if (!buffer.isFinalized()) {
            return CL_COMMAND_BUFFER_STATE_RECORDING_KHR;
        }
        boolean lacksArguments = buffer.commands().stream()
                .anyMatch(command -> command.work() instanceof RecordedCommand.Dispatch launch
                        && !launch.request().hasAllArguments());
        return lacksArguments ? CL_COMMAND_BUFFER_STATE_FINALIZED_KHR : CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR;
    }
}
