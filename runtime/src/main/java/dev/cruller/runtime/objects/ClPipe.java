package dev.cruller.runtime.objects;

import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_PIPE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.cruller.backend.launch.Argument;

/** A pipe: a header that starts with the packet size and the capacity and is otherwise zero, then the packets. */
public final class ClPipe extends ClMemory {
    public static final int HEADER_SIZE = 128;

    private final int packetSize;
    private final int capacity;

    public ClPipe(ClContext context, long flags, long[] properties, int packetSize, int capacity) {
        super(context, flags, properties, new Backing.Fresh(HEADER_SIZE + (long) packetSize * capacity, true));
        this.packetSize = packetSize;
        this.capacity = capacity;
        bytes().setAtIndex(JAVA_INT, 0, packetSize);
        bytes().setAtIndex(JAVA_INT, 1, capacity);
    }

    @Override
    public String noun() {
        return "pipe";
    }

    @Override
    public int type() {
        return CL_MEM_OBJECT_PIPE;
    }

    @Override
    Argument argument() {
        return new Argument.Memory(bytes(), 0);
    }

    public int packetSize() {
        return packetSize;
    }

    public int capacity() {
        return capacity;
    }
}
