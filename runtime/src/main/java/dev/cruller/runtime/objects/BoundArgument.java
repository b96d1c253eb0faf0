package dev.cruller.runtime.objects;

import dev.cruller.backend.launch.Argument;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of a kernel's parameter. It keeps nothing alive: a launch checks that it still is.
 *
 * @param value null for a memory object, whose bytes are looked up at the launch
 * @param memory the memory object, if the value is one or points into one
 */
public record BoundArgument(
        @Nullable Argument value, @Nullable ClMemory memory) {
    public static BoundArgument of(Argument value) {
        return new BoundArgument(value, null);
    }

    public static BoundArgument of(ClMemory memory) {
        return new BoundArgument(null, memory);
    }

    /** A pointer that is some bytes into a buffer, and has the bounds of all of it. */
    public static BoundArgument into(ClBuffer buffer, long offset) {
        return new BoundArgument(new Argument.Memory(buffer.bytes(), offset), buffer);
    }

    public Argument argument() {
        return value != null ? value : Objects.requireNonNull(memory).argument();
    }
}
