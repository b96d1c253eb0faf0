package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the block literals that are being checked take from the functions around them. */
public final class BlockCaptures {
    /** A block's own constant copy of a variable, and the value that it gets where the literal stands. */
    public record Captured(ObjectSymbol copy, Expr value) {}

    private record Literal(int depth, Location location, Map<ObjectSymbol, Captured> captured) {}

    private final ExpressionContext context;
    /** Outermost first. */
    private final List<Literal> open = new ArrayList<>();

    BlockCaptures(ExpressionContext context) {
        this.context = context;
    }

    /** Starts a literal, to which the scopes from the innermost on belong. */
    public void enter(Location location) {
        open.add(new Literal(context.scopes().depth(), location, new LinkedHashMap<>()));
    }

    public List<Captured> leave() {
        return List.copyOf(open.removeLast().captured().values());
    }

    /** Whether a name is declared outside the innermost literal. */
    boolean isOutside(String name) {
        return !open.isEmpty()
                && context.scopes().depthOf(name) < open.getLast().depth();
    }

    boolean isCopy(ObjectSymbol symbol) {
        return !open.isEmpty()
                && open.getLast().captured().values().stream()
                        .anyMatch(captured -> captured.copy().equals(symbol));
    }

    /** What a variable's name stands for here: the variable, or a copy that each literal in between takes from the last. */
    ObjectSymbol resolve(String name, ObjectSymbol variable) {
        if (!isOutside(name) || variable.isStatic() || !context.expressions().isEvaluated()) {
            return variable;
        }
        int depth = context.scopes().depthOf(name);
        ObjectSymbol symbol = variable;
        for (Literal literal : open) {
            if (depth < literal.depth()) {
                symbol = literal.captured()
                        .computeIfAbsent(symbol, outer -> capture(outer, literal.location()))
                        .copy();
            }
        }
        return symbol;
    }

    /** As in a call, an array gives its address. */
    private Captured capture(ObjectSymbol outer, Location location) {
        Expr value = context.conversions().value(new Place.Named(outer, location));
        Qualified type = (outer.type().type() instanceof ArrayType ? Qualified.of(value.type()) : outer.type())
                .withSpace(Space.PRIVATE);
        ObjectSymbol copy = new ObjectSymbol(outer.name(), type.adding(true, false, false), Linkage.INTERNAL, location);
        copy.alignTo(outer.type().type() instanceof ArrayType ? 0 : outer.alignment());
        if (outer.constantValue() instanceof Expr known) {
            copy.setConstantValue(known);
        }
        return new Captured(copy, value);
    }
}
