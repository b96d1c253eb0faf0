package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.MemoryObjects;
import dev.cruller.runtime.api.Queues;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;

/** The memory of a buffer or an image, lent to Java. Close it before a kernel uses that memory again. */
public final class Mapping implements AutoCloseable {
    /** What Java will do with the memory. */
    public enum Mode {
        /** Only read it. The segment is read-only. */
        READ(Cl.CL_MAP_READ),
        /** Write all of it, and read nothing. */
        OVERWRITE(Cl.CL_MAP_WRITE_INVALIDATE_REGION),
        /** Read and write it. */
        READ_WRITE(Cl.CL_MAP_READ | Cl.CL_MAP_WRITE);

        private final long flags;

        Mode(long flags) {
            this.flags = flags;
        }

        long flags() {
            return flags;
        }
    }

    private final Owned<MemorySegment> segment;
    private final long rowBytes;
    private final long planeBytes;

    /** It keeps the queue and the memory alive until it is closed. */
    Mapping(Context context, ClQueue queue, Command.Map mapped, Mode mode) {
        ClMemory memory = Objects.requireNonNull(mapped.memory());
        queue.retain();
        memory.retain();
        rowBytes = mapped.rowPitch();
        planeBytes = mapped.slicePitch();
        MemorySegment bytes = mode == Mode.READ ? mapped.view().asReadOnly() : mapped.view();
        segment = context.own(new Owned<>(
                context, "mapping", Owned.Stage.OBJECTS, bytes, () -> unmap(queue, memory, bytes.address())));
    }

    /** The memory. It must not be used after {@link #close}. */
    public MemorySegment segment() {
        return segment.get();
    }

    /** For an image, how many bytes apart its rows start; zero for a buffer. */
    public long rowBytes() {
        return rowBytes;
    }

    /** For an image with planes or layers, how many bytes apart they start; otherwise zero. */
    public long planeBytes() {
        return planeBytes;
    }

    /** Gives the memory back, and waits until that is done. */
    @Override
    public void close() {
        segment.close();
    }

    private static void unmap(ClQueue queue, ClMemory memory, long address) {
        try {
            Event.adopt(Queues.enqueue(queue, MemoryObjects.unmap(queue, memory, address), false, List.of()))
                    .await();
        } finally {
            memory.release();
            queue.release();
        }
    }
}
