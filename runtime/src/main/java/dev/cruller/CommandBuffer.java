package dev.cruller;

import dev.cruller.runtime.api.CommandBuffers;
import dev.cruller.runtime.api.MutableCommands;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Commands that are recorded once and {@linkplain Queue#submit run} many times. Each method checks its arguments and
 * records a command, until the first run ends the recording. A launch can still be changed after that.
 *
 * <p>It keeps the memory that its commands use alive until it is closed.
 */
public final class CommandBuffer implements AutoCloseable {
    /** A recorded command, for later ones to wait for. */
    public static sealed class Step permits Launch {
        private final int syncPoint;

        private Step(int syncPoint) {
            this.syncPoint = syncPoint;
        }
    }

    /** A recorded launch. Changing it ends the recording, and leaves the runs that have been submitted as they were. */
    public static final class Launch extends Step {
        private final CommandBuffer owner;
        private final Kernel kernel;
        private final ClMutableCommand command;

        private Launch(CommandBuffer owner, Kernel kernel, ClMutableCommand command) {
            super(command.syncPoint());
            this.owner = owner;
            this.kernel = kernel;
            this.command = command;
        }

        /** Replaces all its arguments, which are as for {@link Queue#launch}. */
        public void setArguments(@Nullable Object... arguments) {
            try (LaunchArguments bound = LaunchArguments.background(kernel, arguments)) {
                update(old -> old.withArguments(bound.list()));
            }
        }

        /** Replaces its range by one with as many dimensions, whose local size divides the global one if the old did. */
        public void setRange(Range range) {
            update(old -> range.request(command.buffer().queue(), kernel, old.arguments()));
        }

        private void update(UnaryOperator<LaunchRequest> change) {
            Calls.run(() ->
                    MutableCommands.apply(owner.recorded(), List.of(new MutableCommands.Update(command, change))));
        }
    }

    private final Owned<ClCommandBuffer> buffer;
    private final List<Integer> waits;

    private CommandBuffer(Owned<ClCommandBuffer> buffer, List<Integer> waits) {
        this.buffer = buffer;
        this.waits = waits;
    }

    static CommandBuffer create(Context context, ClQueue queue) {
        return new CommandBuffer(
                context.own("command buffer", Calls.get(() -> CommandBuffers.create(queue))), List.of());
    }

    /** A view of this buffer whose commands also wait for these. Only one of an out-of-order queue needs that. */
    public CommandBuffer after(Step... steps) {
        return new CommandBuffer(
                buffer,
                Stream.concat(waits.stream(), Stream.of(steps).map(step -> step.syncPoint))
                        .toList());
    }

    /** Records {@link Queue#launch a launch}. Java memory is copied now. */
    public Launch launch(Kernel kernel, Range range, @Nullable Object... arguments) {
        try (LaunchArguments bound = LaunchArguments.background(kernel, arguments)) {
            LaunchRequest request = Calls.get(() -> range.request(buffer.get().queue(), kernel, bound.list()));
            return new Launch(
                    this,
                    kernel,
                    Calls.get(() -> MutableCommands.record(buffer.get(), Calls.NO_PROPERTIES, request, waits)));
        }
    }

    /** Records {@link Queue#copy(Buffer, Buffer) a copy}. */
    public <A> Step copy(Buffer<A> source, Buffer<A> target) {
        return record(queue -> DeviceCommands.copy(queue, source, target));
    }

    /** Records {@link Queue#copy(Window, Window) a copy}. */
    public <A> Step copy(Window<A> source, Window<A> target) {
        return record(queue -> DeviceCommands.copy(queue, source, target));
    }

    /** Records {@link Queue#copy(Image, Image) a copy}. */
    public Step copy(Image source, Image target) {
        return record(queue -> DeviceCommands.copy(queue, source, target));
    }

    /** Records {@link Queue#copy(Image, Buffer) a copy}. */
    public Step copy(Image source, Buffer<?> target) {
        return record(queue -> DeviceCommands.copy(queue, source, target));
    }

    /** Records {@link Queue#copy(Buffer, Image) a copy}. */
    public Step copy(Buffer<?> source, Image target) {
        return record(queue -> DeviceCommands.copy(queue, source, target));
    }

    /** Records {@link Queue#fill(Buffer, Object) a fill}. */
    public Step fill(Buffer<?> buffer, Object value) {
        return record(queue -> DeviceCommands.fill(queue, buffer, value));
    }

    /** Records {@link Queue#fill(Image, double, double, double, double) a fill}. */
    public Step fill(Image image, double red, double green, double blue, double alpha) {
        return record(queue -> DeviceCommands.fill(queue, image, red, green, blue, alpha));
    }

    /** Makes all later commands wait for those given to {@link #after} or, with none, for all earlier ones. */
    public Step barrier() {
        return record(Queues::barrier);
    }

    /** Frees the buffer with all its views. Runs that have been submitted go on. */
    @Override
    public void close() {
        buffer.close();
    }

    /** For a run. The default device queue that a launch was recorded with may have been closed since. */
    ClCommandBuffer readied() {
        ClCommandBuffer recorded = recorded();
        for (RecordedCommand command : recorded.commands()) {
            if (command.work() instanceof RecordedCommand.Dispatch launch) {
                buffer.context().provideDefaultQueue(launch.request().kernel(), recorded.queue());
            }
        }
        return recorded;
    }

    /** Ends the recording, unless that has been done. */
    private ClCommandBuffer recorded() {
        ClCommandBuffer recorded = buffer.get();
        recorded.endRecording();
        return recorded;
    }

    private Step record(Function<ClQueue, Command> validate) {
        ClCommandBuffer recording = buffer.get();
        return new Step(Calls.get(() ->
                CommandBuffers.record(recording, validate.apply(CommandBuffers.recordingQueue(recording)), waits)));
    }
}
