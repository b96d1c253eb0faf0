package dev.cruller.runtime.family;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.DeviceRequest;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.WorkSizes;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.QueueHandle;
import dev.cruller.runtime.profile.Limit;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command that a work-item is putting together, with the first thing that is wrong with it. */
final class Draft {
    static final int WAIT_KERNEL = 1;
    static final int WAIT_WORK_GROUP = 2;

    /** What any command takes of its queue, beside its arguments and its wait list. */
    private static final int COMMAND_BYTES = 64;

    final @Nullable QueueHandle queue;
    final int flags;
    final boolean wantsEvent;
    final Set<DeviceEvent> waits = new LinkedHashSet<>();

    @Nullable
    EnqueueError error;

    String reason = "";
    long event;
    private @Nullable DeviceRequest range;

    Draft(DeviceRequest open) {
        queue = QueueHandle.of(open.number(0));
        flags = (int) open.number(1);
        wantsEvent = open.number(2) != 0;
        if (queue == null) {
            refuse(
                    EnqueueError.INVALID_QUEUE,
                    open.number(0) == 0
                            ? "the queue is null, as the default queue is until the host makes one"
                            : "the queue is not valid");
        } else if (flags < 0 || flags > WAIT_WORK_GROUP) {
            refuse(EnqueueError.ENQUEUE_FAILURE, flags + " is none of the three flags");
        } else if (open.number(3) == 0) {
            refuse(
                    EnqueueError.INVALID_EVENT_WAIT_LIST,
                    "the wait list must be null if its count is zero, and only then");
        }
    }

    void refuse(EnqueueError why, String words) {
        if (error == null) {
            error = why;
            reason = words;
        }
    }

    void setRange(DeviceRequest range) {
        this.range = range;
    }

    /** The launch of a block within the host's launch; null if it is refused. */
    Command.@Nullable KernelLaunch launch(Command.KernelLaunch root, ClKernel.Variant block, List<Argument> arguments) {
        List<BoundArgument> bound =
                arguments.stream().map(argument -> bind(root, argument)).toList();
        NdRange checked;
        try {
            checked = range(block, Objects.requireNonNull(range), 1);
        } catch (ClException e) {
            refuse(EnqueueError.INVALID_NDRANGE, String.valueOf(e.getMessage()));
            return null;
        }
        long room = block.device().platform().profile().get(Limit.LOCAL_MEM_SIZE);
        if (arguments.contains(new Argument.Local(0))) {
            refuse(EnqueueError.INVALID_ARG_SIZE, "a size of local memory is zero");
        } else if (block.localBytes(bound) > room) {
            refuse(
                    EnqueueError.OUT_OF_RESOURCES,
                    "the block needs " + block.localBytes(bound) + " bytes of local memory, and the device has "
                            + room);
        }
        return error == null ? root.ofChild(block, checked, bound) : null;
    }

    /**
     * The range that the numbers of a request give, from one on.
     *
     * @throws ClException if a kernel cannot have it
     */
    static NdRange range(ClKernel.Variant kernel, DeviceRequest request, int first) {
        Extent local = request.extent(first + 7);
        return WorkSizes.check(
                kernel,
                (int) request.number(first),
                sizes(request.extent(first + 1)),
                sizes(request.extent(first + 4)),
                local.equals(Extent.ZERO) ? null : sizes(local));
    }

    private static long[] sizes(Extent extent) {
        return new long[] {extent.x(), extent.y(), extent.z()};
    }

    /** A pointer into one of the host's arguments keeps that object, and so its flags. */
    private static BoundArgument bind(Command.KernelLaunch root, Argument argument) {
        MemorySegment bytes = argument.memory();
        for (BoundArgument given : root.arguments()) {
            MemorySegment other = given.argument().memory();
            if (bytes.byteSize() > 0 && other.address() == bytes.address() && other.byteSize() == bytes.byteSize()) {
                return new BoundArgument(argument, given.memory());
            }
        }
        return BoundArgument.of(argument);
    }

    long bytesInQueue(List<Argument> arguments) {
        long bytes = COMMAND_BYTES + (long) Long.BYTES * waits.size();
        for (Argument argument : arguments) {
            bytes += argument instanceof Argument.Bytes(MemorySegment value, var _) ? value.byteSize() : Long.BYTES;
        }
        return bytes;
    }
}
