package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.Expression;
import dev.cruller.frontend.ast.UnaryOperator;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The operators that lead to an object or a part of one, and back to its address. */
public final class Accesses {
    private final ExpressionContext context;

    Accesses(ExpressionContext context) {
        this.context = context;
    }

    /** Whether a place is part of a value, and no object of the program. */
    static boolean isTemporary(Place place) {
        if (place instanceof Place.Member member) {
            return isTemporary(member.owner());
        }
        return place instanceof Place.Components components
                ? isTemporary(components.vector())
                : place instanceof Place.Temporary;
    }

    Place dereference(Expr pointer, Location location) {
        if (!(pointer.type() instanceof PointerType type)) {
            throw context.failure(location, "cannot dereference '" + pointer.type() + "', which is no pointer");
        }
        return new Place.Target(pointer, false, type.target(), location);
    }

    Expr addressOf(Term operand, Location location) {
        if (operand instanceof Place.Components) {
            throw context.failure(location, "cannot take the address of a vector component");
        }
        if (!(operand instanceof Place place) || isTemporary(place)) {
            throw context.failure(location, "cannot take the address of a value of type '" + operand.type() + "'");
        }
        if (place instanceof Place.Named copy && context.captures().isCopy(copy.symbol())) {
            throw context.failure(
                    location,
                    "cannot take the address of '" + copy.symbol().name()
                            + "', of which the block has a constant copy");
        }
        if (Conversions.isHandle(place.type())) {
            throw context.operators().invalid(UnaryOperator.ADDRESS_OF, place.type(), location);
        }
        return Folding.addressOf(place, new PointerType(place.qualified()));
    }

    Term index(Expression.Index source) {
        Location location = source.location();
        Term first = context.expressions().term(source.base());
        Term second = context.expressions().term(source.index());
        boolean isSwapped = first.type().isInteger() && !second.type().isInteger();
        Term base = isSwapped ? second : first;
        Expr index = context.conversions().value(isSwapped ? first : second);
        if (!index.type().isInteger()) {
            throw context.failure(location, "a subscript must be an integer, not '" + index.type() + "'");
        }
        if (base.type() instanceof VectorType vector) {
            return indexVector(base, vector, index, location);
        }
        Expr pointer = context.conversions().value(base);
        if (!(pointer.type() instanceof PointerType type)) {
            throw context.failure(
                    location, "cannot subscript '" + base.type() + "', which is no array, pointer or vector");
        }
        long stride = context.operators().stride(type, location);
        return new Place.Target(Folding.offset(pointer, index, stride), true, type.target(), location);
    }

    private Term indexVector(Term base, VectorType vector, Expr index, Location location) {
        if (index instanceof Expr.IntLiteral known && known.value() >= 0 && known.value() < vector.width()) {
            return components(base, vector, List.of((int) known.value()), location);
        }
        if (base instanceof Place place && !(place instanceof Place.Components)) {
            Qualified component = place.qualified().withType(vector.component());
            component = component.withAlignment(
                    Math.min(component.alignment(), vector.component().alignment()));
            Expr start = Folding.addressOf(place, new PointerType(component));
            return new Place.Target(
                    Folding.offset(start, index, vector.component().size()), true, component, location);
        }
        Place copy = new Place.Temporary(context.conversions().value(base), location);
        return context.conversions().value(indexVector(copy, vector, index, location));
    }

    Term member(Expression.Member source) {
        Location location = source.location();
        Term base = context.expressions().term(source.base());
        if (source.isArrow()) {
            base = dereference(context.conversions().value(base), location);
        }
        if (base.type() instanceof VectorType vector) {
            List<Integer> indices = Swizzles.parse(source.name(), vector);
            if (indices.isEmpty()) {
                throw context.failure(location, "'" + source.name() + "' names no components of '" + vector + "'");
            }
            if (indices.size() > 1 && !VectorType.isWidth(indices.size())) {
                throw context.failure(location, "no vector has " + indices.size() + " components");
            }
            return components(base, vector, indices, location);
        }
        if (!(base.type() instanceof StructType)) {
            String hint = base.type() instanceof PointerType ? "; did you mean '->'?" : "";
            throw context.failure(location, "'" + base.type() + "' is no struct, union or vector" + hint);
        }
        Place place = base instanceof Place object ? object : new Place.Temporary((Expr) base, location);
        StructType.Member member;
        do {
            member = find(place.type(), source.name(), location);
            place = new Place.Member(
                    place, member.name(), member.offset(), typeOf(member, place.qualified()), location);
        } while (member.name().isEmpty());
        return place;
    }

    /** The member of a name, or the anonymous one that holds it. */
    public StructType.Member find(CType type, String name, Location location) {
        StructType.Member member = type instanceof StructType struct ? struct.find(name) : null;
        if (member == null) {
            throw context.failure(
                    location,
                    "no member named '" + name + "' in " + (type.isComplete() ? "'" : "the incomplete type '") + type
                            + "'");
        }
        return member;
    }

    private static Qualified typeOf(StructType.Member member, Qualified owner) {
        int placed = (int) Long.lowestOneBit(owner.alignment() | member.offset());
        Qualified type = member.type().withSpace(owner.space()).adding(owner.isConst(), owner.isVolatile(), false);
        return placed < type.alignment() ? type.withAlignment(placed) : type;
    }

    private static Term components(Term base, VectorType vector, List<Integer> indices, Location location) {
        NumericType type = vector.component().withWidth(indices.size());
        if (!(base instanceof Place place)) {
            return new Expr.Swizzle((Expr) base, indices, type);
        }
        Qualified qualified = place.qualified().withType(type).withAlignment(0);
        if (!(place instanceof Place.Components inner)) {
            return new Place.Components(place, indices, qualified, location);
        }
        if (Collections.max(indices) >= vector.width()) {
            return new Expr.Swizzle(new Expr.Load(place), indices, type);
        }
        List<Integer> composed = new ArrayList<>();
        for (int index : indices) {
            composed.add(inner.indices().get(index));
        }
        return new Place.Components(inner.vector(), composed, qualified, location);
    }
}
