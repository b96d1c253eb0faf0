package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;

/** The {@code ?:} operator. */
final class ConditionalOperator {
    private final ExpressionContext context;

    ConditionalOperator(ExpressionContext context) {
        this.context = context;
    }

    Expr check(Expression.Conditional source) {
        Expr condition = context.expressions().value(source.condition());
        Expression middle = source.ifTrue();
        Expr ifTrue = middle == null ? condition : arm(middle, condition, true);
        Expr ifFalse = arm(source.ifFalse(), condition, false);
        if (middle != null || condition instanceof Expr.Literal) {
            return combine(condition, ifTrue, ifFalse, source.location());
        }
        Expr.Slot shared = new Expr.Slot(condition.type());
        return new Expr.Let(shared, condition, combine(shared, shared, ifFalse, source.location()));
    }

    private Expr arm(Expression source, Expr condition, boolean takenIf) {
        return context.expressions()
                .value(source, !(condition instanceof Expr.Literal known && known.isZero() == takenIf));
    }

    private Expr combine(Expr condition, Expr ifTrue, Expr ifFalse, Location location) {
        if (condition.type() instanceof NumericType numeric
                && numeric.component().isFloating()) {
            throw context.failure(location, "the condition of '?:' cannot have the floating type '" + numeric + "'");
        }
        if (condition.type() instanceof VectorType mask) {
            NumericType type = selectedType(mask, ifTrue.type(), ifFalse.type(), location);
            return new Expr.Select(condition, Operators.widen(ifTrue, type), Operators.widen(ifFalse, type), type);
        }
        if (ifTrue.type() instanceof BlockType || ifFalse.type() instanceof BlockType) {
            throw context.failure(location, "a block cannot be an operand of '?:'");
        }
        Expr truth = context.conversions().condition(condition, location);
        CType type = commonType(ifTrue, ifFalse, location);
        return Folding.conditional(truth, convert(ifTrue, type), convert(ifFalse, type), location);
    }

    private static Expr convert(Expr arm, CType type) {
        return type instanceof NumericType numeric ? Operators.widen(arm, numeric) : Folding.convert(arm, type);
    }

    private NumericType selectedType(VectorType mask, CType first, CType second, Location location) {
        NumericType type = first instanceof ScalarType a && second instanceof ScalarType b
                ? Operators.higherRank(a, b).withWidth(mask.width())
                : context.operators().commonType(first, second, location);
        if (type == null || type.component() == ScalarType.BOOL) {
            throw incompatible(first, second, location);
        }
        if (type.width() != mask.width() || type.size() != mask.size()) {
            throw context.failure(
                    location,
                    "the condition '" + mask + "' and the result '" + type
                            + "' must have as many components, of one size");
        }
        return type;
    }

    private CType commonType(Expr ifTrue, Expr ifFalse, Location location) {
        CType first = ifTrue.type();
        CType second = ifFalse.type();
        NumericType numeric = context.operators().commonType(first, second, location);
        if (numeric != null) {
            return numeric;
        }
        if (first.equals(second)) {
            return first;
        }
        if (first == VoidType.VOID || second == VoidType.VOID) {
            return VoidType.VOID;
        }
        if (first instanceof PointerType && Conversions.isNullPointer(ifFalse)) {
            return first;
        }
        if (second instanceof PointerType && Conversions.isNullPointer(ifTrue)) {
            return second;
        }
        if (first instanceof PointerType a && second instanceof PointerType b) {
            return context.operators().commonPointer(a, b, location);
        }
        if (first instanceof PointerType ? second.isInteger() : first.isInteger() && second instanceof PointerType) {
            context.warning(location, "'?:' chooses between a pointer and an integer");
            return first.isInteger() ? second : first;
        }
        throw incompatible(first, second, location);
    }

    private CheckFailure incompatible(CType first, CType second, Location location) {
        return context.failure(location, "incompatible operands of '?:': '" + first + "' and '" + second + "'");
    }
}
