package dev.cruller.frontend.typed;

import dev.cruller.frontend.types.CType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first value of an object, as writes in order. A later one may overwrite an earlier one. */
public record Initialization(List<Write> writes) {
    /** Puts a value at an offset in the object; without a value, the zero of the type. */
    public record Write(long offset, CType type, @Nullable Expr value) {}

    public static Initialization of(Expr value) {
        return new Initialization(List.of(new Write(0, value.type(), value)));
    }
}
