package dev.cruller.runtime;

import dev.cruller.backend.launch.Argument;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value of a kernel's parameter. It keeps nothing alive: a launch checks that it still is.
 *
 * @param value null for a memory object, whose bytes are looked up at the launch
 * @param memory the memory object, if the value is one
 */
public record Binding(@Nullable Argument value, @Nullable ClMemory memory) {
    public static Binding of(Argument value) {
        return new Binding(value, null);
    }

    public static Binding of(ClMemory memory) {
        return new Binding(null, memory);
    }

    Argument argument() {
        return memory == null ? Objects.requireNonNull(value) : memory.argument();
    }
}
