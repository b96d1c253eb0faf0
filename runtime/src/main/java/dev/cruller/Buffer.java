package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Buffers;
import dev.cruller.runtime.api.DeviceAddresses;
import dev.cruller.runtime.objects.ClBuffer;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/**
 * Memory that kernels read and write, and that keeps its content between launches. Its methods use the {@linkplain
 * Context#queue context's queue} and wait; {@link Queue} has the same transfers without waiting.
 *
 * <p>{@link #slice} and {@link #as} give views of the same memory. Closing any view closes them all.
 *
 * @param <A> the array type that carries its elements, such as {@code float[]}
 */
public final class Buffer<A> implements AutoCloseable {
    private final Owned<ClBuffer> buffer;
    private final ElementType<A> type;
    private final long byteOffset;
    private final long byteSize;
    private final long length;

    private Buffer(Owned<ClBuffer> buffer, ElementType<A> type, long byteOffset, long byteSize) {
        this.buffer = buffer;
        this.type = type;
        this.byteOffset = byteOffset;
        this.byteSize = byteSize;
        this.length = type.lengthOf(byteSize);
    }

    static <A> Buffer<A> allocate(Context context, ElementType<A> type, long length, Access... access) {
        if (length < 1 || length > Long.MAX_VALUE / type.byteSize()) {
            throw new OpenClException(Cl.CL_INVALID_BUFFER_SIZE, "a buffer cannot have " + length + " elements");
        }
        long size = length * type.byteSize();
        ClBuffer made = Calls.get(() ->
                Buffers.create(context.unwrap(), Calls.NO_PROPERTIES, Access.flags(access), size, MemorySegment.NULL));
        return new Buffer<>(context.own("buffer", made), type, 0, size);
    }

    static <A> Buffer<A> copyOf(Context context, ElementType<A> type, MemorySegment content, Access... access) {
        return of(
                context, type, content, () -> create(context, Access.flags(access) | Cl.CL_MEM_COPY_HOST_PTR, content));
    }

    static <A> Buffer<A> wrap(Context context, ElementType<A> type, MemorySegment memory, Access... access) {
        if (!memory.isNative()) {
            throw new OpenClException(
                    Cl.CL_INVALID_HOST_PTR, "only a native segment can be wrapped, not one on the heap");
        }
        return of(
                context,
                type,
                HostData.writableByAnyThread(memory),
                () -> Buffers.wrap(context.unwrap(), Access.flags(access), memory));
    }

    static ClBuffer create(Context context, long flags, MemorySegment host) {
        return Calls.get(() -> Buffers.create(context.unwrap(), Calls.NO_PROPERTIES, flags, host.byteSize(), host));
    }

    private static <A> Buffer<A> of(Context context, ElementType<A> type, MemorySegment host, Supplier<ClBuffer> make) {
        long size = type.lengthOf(host.byteSize()) * type.byteSize();
        return new Buffer<>(context.own("buffer", Calls.get(make)), type, 0, size);
    }

    /** What it holds. */
    public ElementType<A> type() {
        return type;
    }

    /** The number of elements. */
    public long length() {
        return length;
    }

    /** A copy of the elements. */
    public A read() {
        A array = type.newArray(length);
        read(array);
        return array;
    }

    /** Copies the elements into an array of the same length. */
    public void read(A into) {
        queue().blocking().read(this, into);
    }

    /** Replaces the elements with those of an array of the same length. */
    public void write(A content) {
        queue().blocking().write(this, content);
    }

    /** Sets every element to a number or, for a buffer of structs, to a record. */
    public void fill(Object value) {
        queue().blocking().fill(this, value);
    }

    /** Gives Java the memory until the mapping is closed. Only the checks make a copy for that. */
    public Mapping map(Mapping.Mode mode) {
        return queue().map(this, mode);
    }

    /**
     * A view of some of the elements. A kernel that is given it may use only those; it must then start at a multiple
     * of {@code CL_DEVICE_MEM_BASE_ADDR_ALIGN} bits, as any sub-buffer must.
     */
    public Buffer<A> slice(long from, long length) {
        if (from < 0 || length < 1 || length > this.length - from) {
            throw Calls.invalidValue(
                    "a buffer of " + this.length + " elements has no slice of " + length + " from " + from);
        }
        return new Buffer<>(buffer, type, byteOffset + from * type.byteSize(), length * type.byteSize());
    }

    /** A view of the same bytes as another type. */
    public <B> Buffer<B> as(ElementType<B> otherType) {
        return new Buffer<>(buffer, otherType, byteOffset, byteSize);
    }

    /** An image that shares this memory: an {@code image1d_buffer_t} or an {@code image2d_t}, with packed rows. */
    public Image asImage(ImageFormat format, ImageShape shape) {
        return asImage(format, shape, 0);
    }

    /** An {@code image2d_t} that shares this memory, with rows that start this many bytes apart. */
    public Image asImage(ImageFormat format, ImageShape shape, long rowBytes) {
        if (isWhole()) {
            return Image.over(buffer.context(), unwrap(), format, shape, rowBytes);
        }
        ClBuffer part = newSubBuffer();
        try {
            return Image.over(buffer.context(), part, format, shape, rowBytes);
        } finally {
            part.release();
        }
    }

    /**
     * The address at which kernels find the first element. It stays the same until the buffer is closed, so it may be
     * stored in other memory or passed as a {@code ulong}. Keep the buffer open while a launch may follow it.
     */
    public long deviceAddress() {
        return Calls.get(() -> DeviceAddresses.fix(unwrap())) + byteOffset;
    }

    /** Runs an action, on any thread, once the buffer is closed and no command uses it any more. */
    public void whenFreed(Runnable action) {
        unwrap().onDestroy(action);
    }

    /** Frees the memory, once the commands that use it have ended. */
    @Override
    public void close() {
        buffer.close();
    }

    @Override
    public String toString() {
        return "buffer of " + length + " " + type;
    }

    ClBuffer unwrap() {
        return buffer.get();
    }

    long byteOffset() {
        return byteOffset;
    }

    long byteSize() {
        return byteSize;
    }

    boolean isWhole() {
        return byteSize == unwrap().size();
    }

    ClBuffer newSubBuffer() {
        return Calls.get(
                () -> Buffers.createSubBuffer(unwrap(), 0, Cl.CL_BUFFER_CREATE_TYPE_REGION, byteOffset, byteSize));
    }

    private Queue queue() {
        return buffer.context().queue();
    }
}
