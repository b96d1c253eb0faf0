package dev.cruller.backend.instrument;

import dev.cruller.ir.Builder;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The hooks that early steps leave for {@link Instrumenter#watch}. None reaches the emitter. */
enum Mark implements Detail.Hook {
    /** The program branches on its operand. Branches without this belong to built-in functions. */
    BRANCH(Type.BOOL),
    /** Stands for a value of any type that nobody set. Its operand is the origin. */
    UNSET(Type.I32),
    /** A variable starts its life unset: a pointer to it, its size and the origin. */
    DECLARE(Type.POINTER, Type.I64, Type.I32),
    /** The stores that follow at this location write one struct. It takes all their numbers. */
    AGGREGATE;

    @SuppressWarnings("ImmutableEnumChecker") // made by List.of
    private final List<Type> operands;

    Mark(Type... operands) {
        this.operands = List.of(operands);
    }

    static @Nullable Mark of(Instruction instruction) {
        return instruction.detail() instanceof Mark mark ? mark : null;
    }

    @Override
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean perItem() {
        return true;
    }

    @Override
    public boolean fits(Type result, List<Type> arguments) {
        return (result == Type.VOID) != (this == UNSET) && (this == AGGREGATE || arguments.equals(operands));
    }

    Value emit(Builder out, Type type, Value... arguments) {
        return out.emit(Op.HOOK, type, this, arguments);
    }

    void emit(Builder out, Value... arguments) {
        emit(out, Type.VOID, arguments);
    }
}
