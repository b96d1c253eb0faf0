package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.BufferCommands;
import dev.cruller.runtime.api.CommandBuffers;
import dev.cruller.runtime.api.ImageCommands;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Placement;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.scheduling.ClEvent;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands in the background, one after another unless it is {@linkplain Option#OUT_OF_ORDER out of order}. Each
 * method checks its arguments, starts the command as soon as it may run, and returns its event.
 *
 * <p>An array or a segment that a transfer is given must be left alone until that event has ended. Both sides of a
 * transfer must have the same size: use {@link Buffer#slice} and {@link Image#region} for a part.
 */
public final class Queue implements AutoCloseable {
    /** How a queue works. */
    public enum Option {
        /** Commands run in any order that {@link Queue#after} and {@link Queue#barrier} allow, or at the same time. */
        OUT_OF_ORDER,
        /** Events record {@link Event#profile}. */
        PROFILING
    }

    private static final Placement PACKED = new Placement(Extent.ZERO, 0, 0);

    private final Owned<ClQueue> queue;
    private final List<ClEvent> waits;
    private final boolean blocking;

    private Queue(Owned<ClQueue> queue, List<ClEvent> waits, boolean blocking) {
        this.queue = queue;
        this.waits = waits;
        this.blocking = blocking;
    }

    static Queue create(Context context, Device device, Option... options) {
        List<Option> chosen = List.of(options);
        long flags = (chosen.contains(Option.OUT_OF_ORDER) ? Cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0)
                | (chosen.contains(Option.PROFILING) ? Cl.CL_QUEUE_PROFILING_ENABLE : 0);
        ClQueue made = Calls.get(() -> Queues.create(context.unwrap(), device.unwrap(), flags));
        Owned<ClQueue> owned = new Owned<>(context, "queue", Owned.Stage.QUEUES, made, () -> {
            try {
                Queues.finish(made);
            } finally {
                made.release();
            }
        });
        return new Queue(context.own(owned), List.of(), false);
    }

    /** A view of this queue whose commands also wait for these events, which may be of any queue in the context. */
    public Queue after(Event... events) {
        List<ClEvent> all = new ArrayList<>(waits);
        for (Event event : events) {
            all.add(event.unwrap());
        }
        return new Queue(queue, List.copyOf(all), blocking);
    }

    /**
     * Runs a kernel.
     *
     * @param arguments as {@link Kernel} describes them; Java memory is copied now, and serves only {@code const}
     *     and {@code constant} pointers
     */
    public Event launch(Kernel kernel, Range range, @Nullable Object... arguments) {
        try (LaunchArguments bound = LaunchArguments.background(kernel, arguments)) {
            return submit(() -> range.launch(unwrap(), kernel, bound.list()));
        }
    }

    /**
     * Starts to record commands that can be {@linkplain #submit run} many times. They will run one after another unless
     * this queue is out of order.
     */
    public CommandBuffer newCommandBuffer() {
        return CommandBuffer.create(queue.context(), unwrap());
    }

    /**
     * Runs a command buffer of this queue, or of another on the same device, as it is now. That ends its recording.
     *
     * @return an event that ends when all of its commands have
     */
    public Event submit(CommandBuffer commands) {
        return started(() -> CommandBuffers.enqueue(List.of(unwrap()), commands.readied(), waits));
    }

    /** Runs Java code as a command. It must not wait for other commands. If it throws, its event fails. */
    public Event run(Runnable task) {
        return submit(() -> new Command.HostCall(Cl.CL_COMMAND_NATIVE_KERNEL, List.of(), task));
    }

    /** Copies a buffer into an array. */
    public <A> Event read(Buffer<A> buffer, A into) {
        return readArray(buffer.type(), into, bytes -> read(buffer, bytes));
    }

    /** Copies a buffer into a segment that any thread may use. */
    public Event read(Buffer<?> buffer, MemorySegment into) {
        long size = sameSize(buffer, buffer.byteSize(), HostData.writableByAnyThread(into));
        return submit(() -> BufferCommands.read(unwrap(), buffer.unwrap(), buffer.byteOffset(), size, into));
    }

    /** Copies a window of a buffer into an array, row after row. */
    public <A> Event read(Window<A> window, A into) {
        return readArray(window.buffer().type(), into, bytes -> {
            sameSize(window.region(), window.byteExtent().product(), bytes);
            return submit(() -> BufferCommands.readRect(
                    unwrap(), window.buffer().unwrap(), window.placement(), PACKED, window.byteExtent(), bytes));
        });
    }

    /** Copies an image into a segment that any thread may use. */
    public Event read(Image image, MemorySegment into) {
        sameSize(image, image.byteSize(), HostData.writableByAnyThread(into));
        Region part = image.bounds();
        return submit(() -> ImageCommands.read(unwrap(), image.unwrap(), part.origin(), part.size(), 0, 0, into));
    }

    /** Copies an array into a buffer. */
    public <A> Event write(Buffer<A> buffer, A content) {
        return write(buffer, buffer.type().encode(content));
    }

    /** Copies a segment that any thread may use into a buffer. */
    public Event write(Buffer<?> buffer, MemorySegment content) {
        long size = sameSize(buffer, buffer.byteSize(), HostData.forAnyThread(content));
        return submit(() -> BufferCommands.write(unwrap(), buffer.unwrap(), buffer.byteOffset(), size, content));
    }

    /** Copies an array into a window of a buffer, row after row. */
    public <A> Event write(Window<A> window, A content) {
        MemorySegment bytes = window.buffer().type().encode(content);
        sameSize(window.region(), window.byteExtent().product(), bytes);
        return submit(() -> BufferCommands.writeRect(
                unwrap(), window.buffer().unwrap(), window.placement(), PACKED, window.byteExtent(), bytes));
    }

    /** Copies a segment that any thread may use into an image. */
    public Event write(Image image, MemorySegment content) {
        sameSize(image, image.byteSize(), HostData.forAnyThread(content));
        Region part = image.bounds();
        return submit(() -> ImageCommands.write(unwrap(), image.unwrap(), part.origin(), part.size(), 0, 0, content));
    }

    /** Copies between buffers, or between parts of one that do not overlap. */
    public <A> Event copy(Buffer<A> source, Buffer<A> target) {
        return submit(() -> DeviceCommands.copy(unwrap(), source, target));
    }

    /** Copies between windows. */
    public <A> Event copy(Window<A> source, Window<A> target) {
        return submit(() -> DeviceCommands.copy(unwrap(), source, target));
    }

    /** Copies between images of one format. */
    public Event copy(Image source, Image target) {
        return submit(() -> DeviceCommands.copy(unwrap(), source, target));
    }

    /** Copies an image into a buffer. */
    public Event copy(Image source, Buffer<?> target) {
        return submit(() -> DeviceCommands.copy(unwrap(), source, target));
    }

    /** Copies a buffer into an image. */
    public Event copy(Buffer<?> source, Image target) {
        return submit(() -> DeviceCommands.copy(unwrap(), source, target));
    }

    /** Sets every element of a buffer to a number or, for a buffer of structs, to a record. */
    public Event fill(Buffer<?> buffer, Object value) {
        return submit(() -> DeviceCommands.fill(unwrap(), buffer, value));
    }

    /** Sets every pixel to a colour, given as kernels see it: integers or floats, according to the format. */
    public Event fill(Image image, double red, double green, double blue, double alpha) {
        return submit(() -> DeviceCommands.fill(unwrap(), image, red, green, blue, alpha));
    }

    /** Waits for its turn, and then gives Java a buffer's memory until the mapping is closed. */
    public Mapping map(Buffer<?> buffer, Mapping.Mode mode) {
        return map(
                mode,
                () -> BufferCommands.map(
                        unwrap(), buffer.unwrap(), mode.flags(), buffer.byteOffset(), buffer.byteSize()));
    }

    /** Waits for its turn, and then gives Java an image's memory until the mapping is closed. */
    public Mapping map(Image image, Mapping.Mode mode) {
        Region part = image.bounds();
        return map(mode, () -> ImageCommands.map(unwrap(), image.unwrap(), mode.flags(), part.origin(), part.size()));
    }

    /** Moves a buffer to this queue's device. All of Cruller's devices share one memory, so it only orders commands. */
    public Event migrate(Buffer<?> buffer) {
        return submit(() -> MemoryObjects.migrate(unwrap(), List.of(buffer.unwrap()), 0));
    }

    /** An event that ends when those given to {@link #after} have or, with none, when all earlier commands have. */
    public Event marker() {
        return submit(() -> Queues.marker(unwrap()));
    }

    /** A {@link #marker} that all later commands wait for. */
    public Event barrier() {
        return submit(() -> Queues.barrier(unwrap()));
    }

    /**
     * Waits for every command so far.
     *
     * @throws KernelFaultException if a kernel failed and nobody has waited for it
     */
    public void finish() {
        Calls.run(() -> Queues.finish(unwrap()));
    }

    /** Does what {@link #finish} does, and frees the queue with all its views. */
    @Override
    public void close() {
        queue.close();
    }

    ClQueue unwrap() {
        return queue.get();
    }

    /** A view whose methods wait, which lets the calling thread run the command itself. */
    Queue blocking() {
        return new Queue(queue, waits, true);
    }

    Event launchAndWait(Kernel kernel, Range range, LaunchArguments bound) {
        return blocking().submit(() -> range.launch(unwrap(), kernel, bound.list()));
    }

    private Mapping map(Mapping.Mode mode, Supplier<Command.Map> validate) {
        Command.Map map = Calls.get(validate);
        Calls.run(() -> Queues.enqueue(unwrap(), map, true, waits).release());
        return new Mapping(queue.context(), unwrap(), map, mode);
    }

    private Event submit(Supplier<Command> validate) {
        return started(() -> Queues.enqueue(unwrap(), validate.get(), false, waits));
    }

    private Event started(Supplier<ClEvent> enqueue) {
        Event event = Event.adopt(Calls.get(enqueue));
        if (blocking) {
            event.await();
        } else {
            Calls.run(() -> Queues.flush(unwrap()));
        }
        return event;
    }

    /** Records are read as bytes, which a second command turns into objects. */
    private <A> Event readArray(ElementType<A> type, A array, Function<MemorySegment, Event> read) {
        MemorySegment bytes = type.encode(array);
        Event copied = read.apply(bytes);
        if (type.isPrimitive()) {
            return copied;
        }
        if (blocking) {
            type.decode(bytes, array);
            return copied;
        }
        return after(copied).run(() -> type.decode(bytes, array));
    }

    private static long sameSize(Object memory, long byteSize, MemorySegment host) {
        if (host.byteSize() != byteSize) {
            throw Calls.invalidValue(
                    "the " + memory + " has " + byteSize + " bytes, but the Java memory has " + host.byteSize());
        }
        return byteSize;
    }
}
