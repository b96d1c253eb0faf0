package dev.cruller.runtime.objects;

import dev.cruller.backend.launch.Argument;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * A device queue as kernels know it. Its {@code queue_t} holds all of it, so a launch need not keep the queue alive.
 *
 * @param number tells it from the other queues of its context
 * @param size in bytes
 */
public record QueueHandle(char number, int size) {
    /** Keeps a stray value from being a queue, and a queue from being an address. */
    private static final long MARK = 0xd0e5L << 48;

    /** Null unless the bits are those of a queue. */
    public static @Nullable QueueHandle of(long bits) {
        return (bits & (-1L << 48)) == MARK ? new QueueHandle((char) (bits >> Integer.SIZE), (int) bits) : null;
    }

    public static @Nullable QueueHandle of(Argument argument) {
        return argument instanceof Argument.Bytes(MemorySegment bytes, var _)
                ? of(bytes.get(ValueLayout.JAVA_LONG_UNALIGNED, 0))
                : null;
    }

    public long bits() {
        return MARK | (long) number << Integer.SIZE | Integer.toUnsignedLong(size);
    }

    public Argument argument() {
        return new Argument.Bytes(MemorySegment.ofArray(new long[] {bits()}));
    }
}
