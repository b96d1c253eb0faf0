package dev.cruller.backend.vectorize;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.ObjectTable;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import org.jspecify.annotations.Nullable;

/** Tells which instructions may touch the same bytes as an access. */
final class Aliases {
    private final ObjectTable objects;
    private final Facts facts;

    Aliases(ObjectTable objects, Facts facts) {
        this.objects = objects;
        this.facts = facts;
    }

    /** Whether an instruction is a load or store of a known object that is neither private nor volatile. */
    boolean isMovable(Instruction instruction) {
        return instruction.detail() instanceof Detail.Access access
                && !access.isVolatile()
                && objectOf(instruction) instanceof Variable variable
                && variable.space() != Space.PRIVATE;
    }

    /** Whether an instruction is a load or store of a private array that is too long to try each element of. */
    boolean isInLongPrivate(Instruction instruction) {
        return instruction.detail() instanceof Detail.Access access
                && !access.isVolatile()
                && objectOf(instruction) instanceof Variable variable
                && variable.space() == Space.PRIVATE
                && variable.size() > 8L * access.element().size();
    }

    /** Whether a movable access must keep its order with another instruction, as far as their objects tell. */
    boolean conflict(Instruction access, Instruction other) {
        if (other.op().isPure() || other.op() == Op.SAVE || other.op() == Op.RESTORE) {
            return false;
        }
        if (!(other.detail() instanceof Detail.Access detail) || detail.isVolatile()) {
            return true;
        }
        Variable a = objectOf(access);
        Variable b = objectOf(other);
        return (access.op() == Op.STORE || other.op() == Op.STORE) && (a == null || b == null || mayOverlap(a, b));
    }

    private boolean mayOverlap(Variable a, Variable b) {
        boolean bothArguments = objects.parameterOf(a) >= 0 && objects.parameterOf(b) >= 0;
        return a == b || (isShared(a) && isShared(b) && !(bothArguments && facts.argumentsAreApart()));
    }

    private static boolean isShared(Variable variable) {
        return variable.space() != Space.PRIVATE && variable.space() != Space.LOCAL;
    }

    private @Nullable Variable objectOf(Instruction access) {
        Variable variable = objects.known(((Instruction) access.operand(0)).operand(0));
        return variable == null || variable.space() == Space.GENERIC ? null : variable;
    }
}
