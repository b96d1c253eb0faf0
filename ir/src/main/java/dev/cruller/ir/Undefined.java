package dev.cruller.ir;

import org.jspecify.annotations.Nullable;

/**
 * A value that the program never set.
 *
 * @param origin the variable that it was read from, if that is known
 * @param offset where in that variable
 */
public record Undefined(Type type, @Nullable Variable origin, long offset) implements Value {
    public Undefined(Type type) {
        this(type, null, 0);
    }
}
