package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.UnaryOperator;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.BlockType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.HashSet;
import org.jspecify.annotations.Nullable;

/** The operators that write to an object. */
final class Assignments {
    private final ExpressionContext context;

    Assignments(ExpressionContext context) {
        this.context = context;
    }

    Expr assign(Expression.Assignment source) {
        Location location = source.location();
        Place place = modifiable(context.expressions().term(source.target()), location);
        Expr value = context.expressions().value(source.value());
        BinaryOperator operator = source.operator();
        if (operator == null) {
            return new Expr.Assign(place, context.conversions().assign(value, place.type(), "in assignment", location));
        }
        if (value instanceof Expr.Literal) {
            return update(place, operator, value, source);
        }
        // As in Clang, the right side runs before the old value is read. A product stays visible, to be contracted.
        Expr.Slot first = new Expr.Slot(value.type());
        Expr.Binary product = Operators.fusableProduct(value);
        if (product == null) {
            return new Expr.Let(first, value, update(place, operator, first, source));
        }
        Expr.Slot second = new Expr.Slot(value.type());
        Expr update = update(place, operator, Folding.binary(ArithmeticOperator.MULTIPLY, first, second), source);
        return new Expr.Let(first, product.left(), new Expr.Let(second, product.right(), update));
    }

    private Expr update(Place place, BinaryOperator operator, Expr operand, Expression.Assignment source) {
        Expr.Slot old = new Expr.Slot(place.type());
        Expr result = context.operators().binary(operator, old, operand, source.mayContract(), source.location());
        Expr stored = context.conversions().assign(result, place.type(), "in assignment", source.location());
        return new Expr.Update(place, old, stored, false);
    }

    /** {@code ++} and {@code --}. */
    Expr step(Expression.Unary source) {
        UnaryOperator operator = source.operator();
        Location location = source.location();
        Place place = modifiable(context.expressions().term(source.operand()), location);
        CType type = place.type();
        if (type instanceof VectorType vector ? vector.component().isFloating() : !Conversions.isScalar(type)) {
            throw context.operators().invalid(operator, type, location);
        }
        boolean increments = operator == UnaryOperator.PRE_INCREMENT || operator == UnaryOperator.POST_INCREMENT;
        boolean givesOld = operator == UnaryOperator.POST_INCREMENT || operator == UnaryOperator.POST_DECREMENT;
        Expr.Slot old = new Expr.Slot(type);
        Expr one = Folding.constant(1, type instanceof NumericType numeric ? numeric : ScalarType.INT);
        Expr result = context.operators()
                .binary(increments ? BinaryOperator.ADD : BinaryOperator.SUBTRACT, old, one, false, location);
        return new Expr.Update(place, old, Folding.convert(result, type), givesOld);
    }

    private Place modifiable(Term term, Location location) {
        if (term.type() instanceof BlockType) {
            throw context.failure(
                    location, "cannot assign to a block variable, which keeps the block that it was declared with");
        }
        if (term instanceof Place.Named copy && context.captures().isCopy(copy.symbol())) {
            throw context.failure(
                    location,
                    "cannot assign to '" + copy.symbol().name() + "', of which the block has a constant copy");
        }
        if (!(term instanceof Place place) || Accesses.isTemporary(place)) {
            throw context.failure(location, "the expression is not assignable");
        }
        String obstacle = obstacle(place);
        if (obstacle != null) {
            String subject =
                    place instanceof Place.Named named ? "'" + named.symbol().name() + "'" : "an object";
            throw context.failure(location, "cannot assign to " + subject + " " + obstacle);
        }
        context.requireObjectType(place.type(), location);
        return place;
    }

    private static @Nullable String obstacle(Place place) {
        CType type = place.type();
        if (place.qualified().space() == Space.CONSTANT) {
            return "in the constant address space";
        }
        if (place.qualified().isConst() || (type instanceof StructType struct && struct.hasConstMember())) {
            return "with a const-qualified type";
        }
        if (place instanceof Place.Components components
                && new HashSet<>(components.indices()).size()
                        < components.indices().size()) {
            return "whose vector components repeat";
        }
        boolean isFixed = type instanceof ArrayType
                || type instanceof ImageType
                || type instanceof PipeType
                || type instanceof AtomicType
                || type == OpaqueType.SAMPLER;
        return isFixed ? "of type '" + type + "'" : null;
    }
}
