package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Pipes;
import dev.cruller.runtime.objects.ClPipe;

/** A first-in, first-out channel of packets from one kernel to another. Java cannot read or write it. */
public final class Pipe implements AutoCloseable {
    private final Owned<ClPipe> pipe;
    private final ElementType<?> type;
    private final int packetBytes;
    private final int capacity;

    Pipe(Context context, ElementType<?> type, int width, int capacity) {
        if (width < 1 || capacity < 1 || width > Integer.MAX_VALUE / type.byteSize()) {
            throw new OpenClException(
                    Cl.CL_INVALID_PIPE_SIZE, "a pipe cannot have " + capacity + " packets of " + width + " " + type);
        }
        int size = (int) (width * type.byteSize());
        this.type = type;
        this.packetBytes = size;
        this.capacity = capacity;
        pipe = context.own(
                "pipe", Calls.get(() -> Pipes.create(context.unwrap(), 0, size, capacity, Calls.NO_PROPERTIES)));
    }

    /** What its packets are made of. */
    public ElementType<?> type() {
        return type;
    }

    /** The size of a packet. */
    public int packetBytes() {
        return packetBytes;
    }

    /** The most packets that it holds. */
    public int capacity() {
        return capacity;
    }

    /** Frees the pipe, once the launches that use it have ended. */
    @Override
    public void close() {
        pipe.close();
    }

    ClPipe unwrap() {
        return pipe.get();
    }
}
