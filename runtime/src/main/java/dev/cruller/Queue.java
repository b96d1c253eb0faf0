package dev.cruller;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.api.BufferCommands;
import dev.cruller.runtime.api.ImageCommands;
import dev.cruller.runtime.api.Launches;
import dev.cruller.runtime.api.Mapped;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Placement;
import dev.cruller.runtime.api.Queues;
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

    /** The largest pattern that {@code clEnqueueFillBuffer} takes. */
    private static final int MAX_PATTERN_BYTES = 128;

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
        try (Binding binding = Binding.background(kernel, arguments)) {
            return submit(() -> kernel.enqueue(unwrap(), range, binding, waits));
        }
    }

    /** Runs Java code as a command. It must not wait for other commands. If it throws, its event fails. */
    public Event run(Runnable task) {
        return submit(() -> Launches.nativeKernel(unwrap(), task, List.of(), waits));
    }

    /** Copies a buffer into an array. */
    public <A> Event read(Buffer<A> buffer, A into) {
        return readArray(buffer.type(), into, bytes -> read(buffer, bytes));
    }

    /** Copies a buffer into a segment that any thread may use. */
    public Event read(Buffer<?> buffer, MemorySegment into) {
        long size = sameSize(buffer, buffer.byteSize(), HostData.writableByAnyThread(into));
        return submit(
                () -> BufferCommands.read(unwrap(), buffer.unwrap(), false, buffer.byteOffset(), size, into, waits));
    }

    /** Copies a window of a buffer into an array, row after row. */
    public <A> Event read(Window<A> window, A into) {
        return readArray(window.buffer().type(), into, bytes -> {
            sameSize(window.region(), window.byteExtent().product(), bytes);
            return submit(() -> BufferCommands.readRect(
                    unwrap(),
                    window.buffer().unwrap(),
                    false,
                    window.placement(),
                    PACKED,
                    window.byteExtent(),
                    bytes,
                    waits));
        });
    }

    /** Copies an image into a segment that any thread may use. */
    public Event read(Image image, MemorySegment into) {
        sameSize(image, image.byteSize(), HostData.writableByAnyThread(into));
        Region part = image.bounds();
        return submit(() ->
                ImageCommands.read(unwrap(), image.unwrap(), false, part.origin(), part.size(), 0, 0, into, waits));
    }

    /** Copies an array into a buffer. */
    public <A> Event write(Buffer<A> buffer, A content) {
        return write(buffer, buffer.type().encode(content));
    }

    /** Copies a segment that any thread may use into a buffer. */
    public Event write(Buffer<?> buffer, MemorySegment content) {
        long size = sameSize(buffer, buffer.byteSize(), HostData.forAnyThread(content));
        return submit(() ->
                BufferCommands.write(unwrap(), buffer.unwrap(), false, buffer.byteOffset(), size, content, waits));
    }

    /** Copies an array into a window of a buffer, row after row. */
    public <A> Event write(Window<A> window, A content) {
        MemorySegment bytes = window.buffer().type().encode(content);
        sameSize(window.region(), window.byteExtent().product(), bytes);
        return submit(() -> BufferCommands.writeRect(
                unwrap(),
                window.buffer().unwrap(),
                false,
                window.placement(),
                PACKED,
                window.byteExtent(),
                bytes,
                waits));
    }

    /** Copies a segment that any thread may use into an image. */
    public Event write(Image image, MemorySegment content) {
        sameSize(image, image.byteSize(), HostData.forAnyThread(content));
        Region part = image.bounds();
        return submit(() ->
                ImageCommands.write(unwrap(), image.unwrap(), false, part.origin(), part.size(), 0, 0, content, waits));
    }

    /** Copies between buffers, or between parts of one that do not overlap. */
    public <A> Event copy(Buffer<A> source, Buffer<A> target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        return submit(() -> BufferCommands.copy(
                unwrap(),
                source.unwrap(),
                target.unwrap(),
                source.byteOffset(),
                target.byteOffset(),
                source.byteSize(),
                waits));
    }

    /** Copies between windows. */
    public <A> Event copy(Window<A> source, Window<A> target) {
        requireAlike(source.byteExtent().equals(target.byteExtent()), source.region(), target.region());
        return submit(() -> BufferCommands.copyRect(
                unwrap(),
                source.buffer().unwrap(),
                target.buffer().unwrap(),
                source.placement(),
                target.placement(),
                source.byteExtent(),
                waits));
    }

    /** Copies between images of one format. */
    public Event copy(Image source, Image target) {
        Region from = source.bounds();
        requireAlike(from.size().equals(target.bounds().size()), source, target);
        return submit(() -> ImageCommands.copy(
                unwrap(),
                source.unwrap(),
                target.unwrap(),
                from.origin(),
                target.bounds().origin(),
                from.size(),
                waits));
    }

    /** Copies an image into a buffer. */
    public Event copy(Image source, Buffer<?> target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        Region part = source.bounds();
        return submit(() -> ImageCommands.copyToBuffer(
                unwrap(), source.unwrap(), target.unwrap(), part.origin(), part.size(), target.byteOffset(), waits));
    }

    /** Copies a buffer into an image. */
    public Event copy(Buffer<?> source, Image target) {
        requireAlike(source.byteSize() == target.byteSize(), source, target);
        Region part = target.bounds();
        return submit(() -> ImageCommands.copyFromBuffer(
                unwrap(), source.unwrap(), target.unwrap(), source.byteOffset(), part.origin(), part.size(), waits));
    }

    /** Sets every element of a buffer to a number or, for a buffer of structs, to a record. */
    public Event fill(Buffer<?> buffer, Object value) {
        MemorySegment element = buffer.type().encodeElement(value);
        long size = element.byteSize();
        if (Long.bitCount(size) == 1 && size <= MAX_PATTERN_BYTES && buffer.byteOffset() % size == 0) {
            return submit(() -> BufferCommands.fill(
                    unwrap(), buffer.unwrap(), element, size, buffer.byteOffset(), buffer.byteSize(), waits));
        }
        ClBuffer memory = buffer.unwrap();
        Runnable fill = () -> {
            for (long at = 0; at < buffer.byteSize(); at += size) {
                MemorySegment.copy(element, 0, memory.bytes(), buffer.byteOffset() + at, size);
            }
        };
        return submit(() -> Launches.nativeKernel(unwrap(), fill, List.of(memory), waits));
    }

    /** Sets every pixel to a colour, given as kernels see it: integers or floats, according to the format. */
    public Event fill(Image image, double red, double green, double blue, double alpha) {
        MemorySegment colour = image.encodeColour(red, green, blue, alpha);
        Region part = image.bounds();
        return submit(() -> ImageCommands.fill(unwrap(), image.unwrap(), colour, part.origin(), part.size(), waits));
    }

    /** Waits for its turn, and then gives Java a buffer's memory until the mapping is closed. */
    public Mapping map(Buffer<?> buffer, Mapping.Mode mode) {
        Mapped mapped = Calls.get(() -> BufferCommands.map(
                unwrap(), buffer.unwrap(), true, mode.flags(), buffer.byteOffset(), buffer.byteSize(), waits));
        return new Mapping(queue.context(), unwrap(), buffer.unwrap(), mapped, mode);
    }

    /** Waits for its turn, and then gives Java an image's memory until the mapping is closed. */
    public Mapping map(Image image, Mapping.Mode mode) {
        Region part = image.bounds();
        Mapped mapped = Calls.get(() ->
                ImageCommands.map(unwrap(), image.unwrap(), true, mode.flags(), part.origin(), part.size(), waits));
        return new Mapping(queue.context(), unwrap(), image.unwrap(), mapped, mode);
    }

    /** Moves a buffer to this queue's device. All of Cruller's devices share one memory, so it only orders commands. */
    public Event migrate(Buffer<?> buffer) {
        return submit(() -> MemoryObjects.migrate(unwrap(), List.of(buffer.unwrap()), 0, waits));
    }

    /** An event that ends when those given to {@link #after} have or, with none, when all earlier commands have. */
    public Event marker() {
        return submit(() -> Queues.marker(unwrap(), waits));
    }

    /** A {@link #marker} that all later commands wait for. */
    public Event barrier() {
        return submit(() -> Queues.barrier(unwrap(), waits));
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

    Event launchAndWait(Kernel kernel, Range range, Binding binding) {
        return blocking().submit(() -> kernel.enqueue(unwrap(), range, binding, waits));
    }

    private Event submit(Supplier<ClEvent> enqueue) {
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

    private static void requireAlike(boolean alike, Object source, Object target) {
        if (!alike) {
            throw Calls.invalidValue("cannot copy between different sizes: " + source + " and " + target);
        }
    }
}
