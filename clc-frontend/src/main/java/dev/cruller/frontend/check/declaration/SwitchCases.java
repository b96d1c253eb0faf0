package dev.cruller.frontend.check.declaration;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.Statement;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Label;
import dev.cruller.frontend.typed.Stmt;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Location;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The cases of one {@code switch}. */
final class SwitchCases {
    private final UnitContext context;
    private final ScalarType type;
    /** By the rank of their lowest value. */
    private final NavigableMap<Long, Stmt.Case> cases = new TreeMap<>();

    private @Nullable Label fallback;

    /** The type is that of the promoted selector. */
    SwitchCases(UnitContext context, ScalarType type) {
        this.context = context;
        this.type = type;
    }

    /** A signed number that orders values as their type does. */
    private long rank(long value) {
        return type.isSigned() ? value : value ^ Long.MIN_VALUE;
    }

    private long constant(Expression source) {
        return type.wrap(
                context.expressions().integerConstant(source, "a case's value").value());
    }

    Stmt add(Statement.Case source) {
        long low = constant(source.first());
        Expression last = source.last();
        long high = last == null ? low : constant(last);
        Label label = new Label();
        if (rank(low) <= rank(high)) {
            Map.Entry<Long, Stmt.Case> below = cases.floorEntry(rank(high));
            if (below != null && rank(below.getValue().high()) >= rank(low)) {
                context.error(source.first().location(), "duplicate case value");
            }
            cases.put(rank(low), new Stmt.Case(low, high, label));
        }
        return new Stmt.Mark(label, source.location());
    }

    Stmt addDefault(Location location) {
        if (fallback != null) {
            context.error(location, "a switch can have only one default");
        }
        fallback = new Label();
        return new Stmt.Mark(fallback, location);
    }

    Stmt dispatch(Expr selector, Label exit, Location location) {
        return new Stmt.Dispatch(selector, List.copyOf(cases.values()), fallback != null ? fallback : exit, location);
    }
}
