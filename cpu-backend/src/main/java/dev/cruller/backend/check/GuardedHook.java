package dev.cruller.backend.check;

import dev.cruller.ir.Detail;
import dev.cruller.ir.Type;
import java.util.List;

/**
 * A hook that takes a truth value before its own operands. Unless that holds, it is not called and gives zero. As a
 * branch, each would add three blocks for all later passes to go through.
 */
public record GuardedHook(MonitorHook hook) implements Detail.Hook {
    @Override
    public String label() {
        return hook.label();
    }

    @Override
    public boolean isGuarded() {
        return true;
    }

    @Override
    public boolean perItem() {
        return true;
    }

    @Override
    public boolean fits(Type result, List<Type> operands) {
        return !operands.isEmpty()
                && operands.getFirst() == Type.BOOL
                && hook.fits(result, operands.subList(1, operands.size()));
    }
}
