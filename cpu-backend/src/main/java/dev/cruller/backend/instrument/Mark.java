package dev.cruller.backend.instrument;

import dev.cruller.frontend.ir.Builder;
import dev.cruller.frontend.ir.Detail;
import dev.cruller.frontend.ir.Instruction;
import dev.cruller.frontend.ir.Op;
import dev.cruller.frontend.ir.Type;
import dev.cruller.frontend.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hooks that early steps leave for {@link Instrumenter#watch}. */
enum Mark {
    /** The program branches on its operand. Branches without this belong to built-in functions. */
    BRANCH("branch"),
    /** Stands for a value that nobody set. Its operand is the origin. */
    UNSET("unset"),
    /** A variable starts its life unset: a pointer to it, its size and the origin. */
    DECLARE("declare"),

    // These become the monitor's hooks of the same names, which also take the work-item.
    FENCE("fence"),
    RELEASE("release"),
    ACQUIRE("acquire"),
    START_COPY("startCopy"),
    END_COPY("endCopy"),
    AWAIT_COPIES("awaitCopies");

    private static final List<Mark> ALL = List.of(values());

    final String hook;

    Mark(String hook) {
        this.hook = hook;
    }

    static @Nullable Mark of(Instruction instruction) {
        if (instruction.detail() instanceof Detail.Hook found) {
            for (Mark mark : ALL) {
                if (mark.hook.equals(found.name())) {
                    return mark;
                }
            }
        }
        return null;
    }

    Value emit(Builder out, Type type, Value... operands) {
        return out.emit(Op.HOOK, type, new Detail.Hook(hook), operands);
    }

    void emit(Builder out, Value... operands) {
        emit(out, Type.VOID, operands);
    }
}
