package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Initialization;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Term;
import dev.cruller.frontend.types.ArrayType;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.ImageType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PipeType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.StructType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Linkage;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conversions that C applies by itself, and casts. */
public final class Conversions {
    private final ExpressionContext context;

    Conversions(ExpressionContext context) {
        this.context = context;
    }

    /** The value of a term: an array gives its address, and any other object its contents. */
    public Expr value(Term term) {
        if (!(term instanceof Place place)) {
            return (Expr) term;
        }
        if (place.type() instanceof ArrayType array) {
            return Folding.addressOf(place, new PointerType(place.qualified().withType(array.element())));
        }
        if (place.type() == VoidType.VOID) {
            return Folding.convert(Folding.addressOf(place, new PointerType(place.qualified())), VoidType.VOID);
        }
        context.requireObjectType(place.type(), place.location());
        Expr known = place instanceof Place.Named named ? named.symbol().constantValue() : null;
        return known != null ? known : new Expr.Load(place);
    }

    /** A scalar or a pointer as a {@code bool}. */
    public Expr condition(Expr value, Location location) {
        if (!isScalar(value.type())) {
            throw context.failure(location, "a condition must be a scalar, not '" + value.type() + "'");
        }
        return Folding.convert(value, ScalarType.BOOL);
    }

    static boolean isScalar(CType type) {
        return type instanceof ScalarType || type instanceof PointerType;
    }

    /** Whether a type is one that cannot be pointed to or stored in another. */
    public static boolean isHandle(CType type) {
        return type instanceof ImageType || type instanceof PipeType || type == OpaqueType.SAMPLER;
    }

    public static Expr promote(Expr value) {
        return value.type() instanceof ScalarType scalar ? Folding.convert(value, scalar.promoted()) : value;
    }

    static boolean isNullPointer(Expr value) {
        return value instanceof Expr.IntLiteral literal
                && literal.isZero()
                && (value.type().isInteger()
                        || (value.type() instanceof PointerType pointer && pointer.pointee() == VoidType.VOID));
    }

    /** Whether a pointer into one space may stand for a pointer into another. */
    static boolean encloses(Space outer, Space inner) {
        return outer == inner || (outer == Space.GENERIC && inner != Space.CONSTANT);
    }

    /** Whether two types are the same, but for an array's length that one of them leaves open. */
    public static boolean areCompatible(CType first, CType second) {
        if (first instanceof ArrayType a && second instanceof ArrayType b && !(a.isComplete() && b.isComplete())) {
            return a.element().equals(b.element());
        }
        return first.equals(second);
    }

    /**
     * Converts as assignment does.
     *
     * @param purpose where it happens, such as "in assignment"
     */
    public Expr assign(Expr value, CType target, String purpose, Location location) {
        CType source = value.type();
        if (source.equals(target)) {
            return value;
        }
        if (source instanceof AtomicType atomic) {
            return assign(Folding.convert(value, atomic.value()), target, purpose, location);
        }
        if (source instanceof ScalarType && target instanceof NumericType numeric) {
            warnIfChanged(value, numeric.component(), location);
            return toNumeric(value, numeric, location);
        }
        if (source instanceof PointerType from && target instanceof PointerType to && !isNullPointer(value)) {
            checkPointers(from, to, describe(source, target, purpose), location);
        } else if (mixesPointerAndInteger(source, target)) {
            if (target != ScalarType.BOOL && !(target instanceof PointerType && isNullPointer(value))) {
                context.warning(location, "no cast converts " + describe(source, target, purpose));
            }
        } else if (!(target instanceof PointerType && isNullPointer(value)) && !makesHandle(value, target)) {
            throw context.failure(location, "cannot convert " + describe(source, target, purpose));
        }
        return Folding.convert(value, target);
    }

    private static String describe(CType source, CType target, String purpose) {
        return "'" + source + "' to '" + target + "' " + purpose;
    }

    private static boolean mixesPointerAndInteger(CType source, CType target) {
        return source instanceof PointerType ? target.isInteger() : source.isInteger() && target instanceof PointerType;
    }

    /** Whether a value may stand for an opaque type that is not its own. */
    static boolean makesHandle(Expr value, CType target) {
        if (target instanceof PipeType any && value.type() instanceof PipeType pipe) {
            return any.packet() == VoidType.VOID && any.access() == pipe.access();
        }
        return target == OpaqueType.SAMPLER
                ? value.type().isInteger()
                : (target == OpaqueType.EVENT || target == OpaqueType.QUEUE) && isNullPointer(value);
    }

    private void warnIfChanged(Expr value, ScalarType target, Location location) {
        if (value instanceof Expr.FloatLiteral number
                && target.isInteger()
                && Folding.convert(value, target) instanceof Expr.IntLiteral result
                && number.value() != Math.rint(number.value())) {
            context.warning(
                    location,
                    "conversion from '" + value.type() + "' to '" + target + "' changes the value to "
                            + result.value());
        }
    }

    private void checkPointers(PointerType from, PointerType to, String conversion, Location location) {
        if (!encloses(to.space(), from.space()) || differInNestedSpace(from, to)) {
            throw context.failure(location, "converting " + conversion + " changes the address space");
        }
        boolean isUntyped = from.pointee() == VoidType.VOID || to.pointee() == VoidType.VOID;
        if (!isUntyped && !areCompatible(from.pointee(), to.pointee())) {
            context.warning(location, "incompatible pointer types: converting " + conversion);
        } else if (!to.target().includes(from.target())) {
            context.warning(location, "converting " + conversion + " discards qualifiers");
        }
    }

    private static boolean differInNestedSpace(PointerType from, PointerType to) {
        return from.pointee() instanceof PointerType a
                && to.pointee() instanceof PointerType b
                && (a.space() != b.space() || differInNestedSpace(a, b));
    }

    /** Converts a scalar, and repeats it if the target is a vector. There, true becomes -1. */
    static Expr toNumeric(Expr scalar, NumericType target, Location location) {
        Expr number = scalar.type() == ScalarType.BOOL && target.width() > 1 ? Folding.negate(promote(scalar)) : scalar;
        // An undefined conversion stays in the code, for the checks. Where a constant is needed, it is still evaluated.
        Expr converted = Folding.isOutOfRange(number, target.component())
                ? new Expr.Convert(number, target.component(), location)
                : Folding.convert(number, target.component());
        return Folding.splat(
                scalar.type().isFloating() && target.component().isInteger()
                        ? Folding.at(location, converted)
                        : converted,
                target.width());
    }

    Expr cast(Expr value, CType target, Location location) {
        CType source = value.type();
        if (source instanceof ScalarType && target instanceof NumericType numeric) {
            return toNumeric(value, numeric, location);
        }
        if (target instanceof StructType union && union.isUnion() && !source.equals(target)) {
            return toUnion(value, union, location);
        }
        if (source instanceof PointerType from && target instanceof PointerType to) {
            boolean overlap = encloses(from.space(), to.space()) || encloses(to.space(), from.space());
            if (!overlap && !isNullPointer(value) && !context.isLibrary()) {
                throw context.failure(location, "casting '" + from + "' to '" + to + "' changes the address space");
            }
            // Equal types may still differ in alignment.
            if (from.equals(to)
                    && from.target().explicitAlignment() != to.target().explicitAlignment()) {
                return new Expr.Convert(value, target, Location.NONE);
            }
        } else if (source instanceof AtomicType atomic && target instanceof NumericType) {
            return cast(Folding.convert(value, atomic.value()), target, location);
        } else if (!source.equals(target)
                && target != VoidType.VOID
                && !mixesPointerAndInteger(source, target)
                && !(target instanceof OpaqueType && value instanceof Expr.IntLiteral)
                && !makesHandle(value, target)) {
            String hint = source instanceof VectorType && target instanceof VectorType
                    ? "; use convert_" + target + " or as_" + target
                    : "";
            throw context.failure(location, "cannot cast '" + source + "' to '" + target + "'" + hint);
        }
        return Folding.convert(value, target);
    }

    /** The value becomes the member of its very type. */
    private Expr toUnion(Expr value, StructType union, Location location) {
        if (union.members().stream().noneMatch(member -> member.type().type().equals(value.type()))) {
            throw context.failure(
                    location,
                    "cannot cast '" + value.type() + "' to '" + union + "', which has no member of that type");
        }
        ObjectSymbol symbol = new ObjectSymbol("cast", Qualified.of(union, Space.PRIVATE), Linkage.INTERNAL, location);
        Initialization contents = new Initialization(
                List.of(new Initialization.Write(0, union, null), new Initialization.Write(0, value.type(), value)));
        return new Expr.Load(new Place.CompoundLiteral(symbol, contents, location));
    }

    /** {@code as_type}. */
    Expr reinterpret(Expr value, CType target, Location location) {
        NumericType from = bitsOf(value.type());
        NumericType to = bitsOf(target);
        if (from == null || to == null) {
            throw context.failure(location, "cannot reinterpret '" + value.type() + "' as '" + target + "'");
        }
        requireSameSize(value.type(), target, location);
        Expr bits = Folding.convert(value, from);
        return Folding.convert(from.equals(to) ? bits : new Expr.Reinterpret(bits, to), target);
    }

    /** {@code __builtin_bit_cast}, which also reads arrays and gives structs. */
    Expr bitCast(Term operand, CType target, Location location) {
        CType source = operand.type();
        if (bitsOf(source) != null && bitsOf(target) != null) {
            return reinterpret(value(operand), target, location);
        }
        if (!isData(source) || !isData(target) || target instanceof ArrayType) {
            throw context.failure(location, "cannot reinterpret '" + source + "' as '" + target + "'");
        }
        requireSameSize(source, target, location);
        Place bytes = operand instanceof Place place && !(place instanceof Place.Components)
                ? place
                : new Place.Temporary(value(operand), location);
        Qualified view = bytes.qualified()
                .withType(target)
                .withAlignment(bytes.qualified().alignment());
        return new Expr.Load(new Place.Member(bytes, "", 0, view, location));
    }

    private static boolean isData(CType type) {
        return type.isComplete() && (type.isAggregate() || type instanceof NumericType || type instanceof PointerType);
    }

    private void requireSameSize(CType source, CType target, Location location) {
        if (source.size() != target.size()) {
            throw context.failure(
                    location, "cannot reinterpret '" + source + "' as '" + target + "', which has another size");
        }
    }

    private static @Nullable NumericType bitsOf(CType type) {
        if (type instanceof OpaqueType opaque) {
            return opaque.representation();
        }
        if (type instanceof PointerType) {
            return ScalarType.ULONG;
        }
        return type instanceof NumericType numeric && type != ScalarType.BOOL ? numeric : null;
    }
}
