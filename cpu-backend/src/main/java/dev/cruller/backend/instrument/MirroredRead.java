package dev.cruller.backend.instrument;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Type;
import java.util.List;

/** Gives its first operand, a variable's value, and ties it to its second, the same value as read from the variable's mirror. */
enum MirroredRead implements Detail.Hook {
    INSTANCE;

    @Override
    public String label() {
        return "mirrored";
    }

    @Override
    public boolean perItem() {
        return true;
    }

    @Override
    public boolean fits(Type result, List<Type> operands) {
        return operands.size() == 2 && operands.getFirst() == result;
    }
}
