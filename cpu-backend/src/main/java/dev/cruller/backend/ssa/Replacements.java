package dev.cruller.backend.ssa;

import dev.cruller.ir.Block;
import dev.cruller.ir.Definition;
import dev.cruller.ir.Function;
import dev.cruller.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values that others are to stand in for. A replacement may itself be replaced. */
public final class Replacements implements UnaryOperator<Value> {
    private @Nullable Value[] byId;

    public Replacements(Function function) {
        byId = new Value[function.valueCount()];
    }

    public void put(Definition old, Value replacement) {
        if (old.id() >= byId.length) {
            byId = Arrays.copyOf(byId, 2 * old.id() + 1);
        }
        byId[old.id()] = replacement;
    }

    boolean has(Definition value) {
        return value.id() < byId.length && byId[value.id()] != null;
    }

    @Override
    public Value apply(Value value) {
        Value current = value;
        while (current instanceof Definition definition && has(definition)) {
            current = Objects.requireNonNull(byId[definition.id()]);
        }
        if (value instanceof Definition first && has(first)) {
            byId[first.id()] = current;
        }
        return current;
    }

    /** Rewrites every use, and drops the replaced instructions. */
    public void applyTo(List<Block> blocks) {
        for (Block block : blocks) {
            block.instructions().removeIf(this::has);
            Uses.replace(block, this);
        }
    }
}
