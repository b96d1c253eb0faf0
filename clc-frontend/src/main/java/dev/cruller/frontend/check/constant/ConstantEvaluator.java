package dev.cruller.frontend.check.constant;

import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.ObjectSymbol;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.StaticData;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.Qualified;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.ir.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the constants that {@link Folding} leaves: vectors, addresses and the contents of read-only objects. */
public final class ConstantEvaluator {
    private ConstantEvaluator() {}

    /** A byte of a static object. */
    record StaticAddress(ObjectSymbol symbol, long offset) {
        StaticAddress plus(long bytes) {
            return new StaticAddress(symbol, offset + bytes);
        }
    }

    /** The value of a scalar; null if it is no constant. */
    public static Expr.@Nullable Literal scalar(Expr expression) {
        List<Expr.Literal> components = components(expression);
        return components.size() == 1 ? components.getFirst() : null;
    }

    /** A literal, or a vector of literals, with the same value; null if there is none. */
    public static @Nullable Expr simplify(Expr expression) {
        List<Expr.Literal> components = components(expression);
        if (components.isEmpty()) {
            return null;
        }
        return expression.type() instanceof VectorType vector
                ? new Expr.Compose(List.copyOf(components), vector)
                : components.getFirst();
    }

    /** The components of a constant; none if it is not one. */
    static List<Expr.Literal> components(Expr expression) {
        if (expression instanceof Expr.Literal literal) {
            return List.of(literal);
        }
        if (expression instanceof Expr.Wrapped wrapped) {
            return List.of(wrapped.value());
        }
        if (expression instanceof Expr.Load load) {
            return read(load.place());
        }
        if (expression instanceof Expr.Swizzle swizzle) {
            return pick(components(swizzle.operand()), swizzle.indices());
        }
        if (expression instanceof Expr.Compose compose) {
            List<Expr.Literal> all = new ArrayList<>();
            for (Expr part : compose.parts()) {
                all.addAll(components(part));
            }
            return all.size() == compose.type().width() ? all : List.of();
        }
        if (expression instanceof Expr.Conditional conditional) {
            Expr.Literal condition = scalar(conditional.condition());
            return condition == null
                    ? List.of()
                    : components(condition.isZero() ? conditional.ifFalse() : conditional.ifTrue());
        }
        if (expression instanceof Expr.Logical logical) {
            Expr.Literal left = scalar(logical.left());
            return left == null
                    ? List.of()
                    : components(Folding.logical(logical.isAnd(), left, logical.right(), logical.location()));
        }
        if (expression instanceof Expr.Reinterpret cast) {
            return reinterpret(components(cast.operand()), cast.type());
        }
        return componentwise(expression);
    }

    private static List<Expr.Literal> componentwise(Expr expression) {
        List<List<Expr.Literal>> operands = new ArrayList<>();
        for (Expr operand : operands(expression)) {
            List<Expr.Literal> components = components(operand);
            if (components.isEmpty()) {
                return components;
            }
            operands.add(components);
        }
        List<Expr.Literal> result = new ArrayList<>();
        for (int i = 0; !operands.isEmpty() && i < operands.getFirst().size(); i++) {
            List<Expr.Literal> lane = new ArrayList<>();
            for (List<Expr.Literal> operand : operands) {
                lane.add(operand.get(i));
            }
            if (!(apply(expression, lane) instanceof Expr.Literal literal)) {
                return List.of();
            }
            result.add(literal);
        }
        return result;
    }

    /** The operands of an operation that applies to each component; none for any other. */
    private static List<Expr> operands(Expr expression) {
        if (expression instanceof Expr.Convert convert) {
            return List.of(convert.operand());
        }
        if (expression instanceof Expr.Negate negate) {
            return List.of(negate.operand());
        }
        if (expression instanceof Expr.Binary binary) {
            return List.of(binary.left(), binary.right());
        }
        if (expression instanceof Expr.Compare compare) {
            return List.of(compare.left(), compare.right());
        }
        if (expression instanceof Expr.MultiplyAdd sum) {
            return List.of(sum.left(), sum.right(), sum.addend());
        }
        return expression instanceof Expr.Select select
                ? List.of(select.mask(), select.ifSet(), select.ifClear())
                : List.of();
    }

    private static Expr apply(Expr operation, List<Expr.Literal> lane) {
        CType type = operation.type() instanceof VectorType vector ? vector.component() : operation.type();
        Expr.Literal first = lane.getFirst();
        if (operation instanceof Expr.Convert) {
            return Folding.convert(first, type instanceof AtomicType atomic ? atomic.value() : type);
        }
        if (operation instanceof Expr.Negate) {
            return Folding.negate(first);
        }
        if (operation instanceof Expr.Binary binary) {
            return Folding.binary(binary.operator(), first, lane.get(1));
        }
        if (operation instanceof Expr.Compare compare) {
            Expr truth = Folding.convert(Folding.compare(compare.relation(), first, lane.get(1)), type);
            return compare.type().width() == 1 ? truth : Folding.negate(truth);
        }
        if (operation instanceof Expr.MultiplyAdd) {
            return Folding.binary(
                    ArithmeticOperator.ADD,
                    Folding.binary(ArithmeticOperator.MULTIPLY, first, lane.get(1)),
                    lane.get(2));
        }
        return lane.get(((ScalarType) first.type()).signed().wrap(bits(first)) < 0 ? 1 : 2);
    }

    private static List<Expr.Literal> pick(List<Expr.Literal> source, List<Integer> indices) {
        List<Expr.Literal> picked = new ArrayList<>();
        for (int index : indices) {
            if (index >= source.size()) {
                return List.of();
            }
            picked.add(source.get(index));
        }
        return picked;
    }

    private static List<Expr.Literal> reinterpret(List<Expr.Literal> source, NumericType type) {
        if (source.isEmpty()) {
            return source;
        }
        byte[] bytes = new byte[(int) type.size()];
        encode(source, bytes, 0);
        return decode(bytes, 0, type);
    }

    private static List<Expr.Literal> read(Place place) {
        if (place instanceof Place.Components components) {
            return pick(read(components.vector()), components.indices());
        }
        if (place instanceof Place.Named named) {
            Expr known = named.symbol().constantValue();
            if (known != null) {
                return components(known);
            }
        }
        StaticAddress address = address(place);
        StaticData data = address == null ? null : contents(address, place.type());
        return address != null && data != null && data.pointers().isEmpty() && place.type() instanceof NumericType type
                ? decode(data.bytes(), address.offset(), type)
                : List.of();
    }

    /** The data of the read-only object that holds a value of the type at the address; null if there is none. */
    static @Nullable StaticData contents(StaticAddress address, CType type) {
        Qualified object = address.symbol().type();
        boolean isInside =
                address.offset() >= 0 && address.offset() <= object.type().size() - type.size();
        return isInside && isReadOnly(object) ? address.symbol().data() : null;
    }

    public static boolean isReadOnly(Qualified object) {
        return !object.isVolatile() && (object.isConst() || object.space() == Space.CONSTANT);
    }

    private static long bits(Expr.Literal literal) {
        return literal instanceof Expr.FloatLiteral number ? number.bits() : ((Expr.IntLiteral) literal).value();
    }

    static void encode(List<Expr.Literal> components, byte[] bytes, int offset) {
        int next = offset;
        for (Expr.Literal component : components) {
            long bits = bits(component);
            for (int i = 0; i < component.type().size(); i++) {
                bytes[next++] = (byte) (bits >>> (Byte.SIZE * i));
            }
        }
    }

    /** Gives up on a NaN, since a literal might not keep its payload. */
    private static List<Expr.Literal> decode(byte[] bytes, long offset, NumericType type) {
        ScalarType scalar = type.component();
        List<Expr.Literal> components = new ArrayList<>();
        for (int i = 0; i < type.width(); i++) {
            long start = offset + i * scalar.size();
            long bits = 0;
            for (int k = 0; k < scalar.size() && start + k < bytes.length; k++) {
                bits |= Byte.toUnsignedLong(bytes[(int) start + k]) << (Byte.SIZE * k);
            }
            Expr.Literal component =
                    switch (scalar) {
                        case HALF -> new Expr.FloatLiteral(Float.float16ToFloat((short) bits), scalar);
                        case FLOAT -> new Expr.FloatLiteral(Float.intBitsToFloat((int) bits), scalar);
                        case DOUBLE -> new Expr.FloatLiteral(Double.longBitsToDouble(bits), scalar);
                        default -> Folding.integer(bits, scalar);
                    };
            if (component instanceof Expr.FloatLiteral number && Double.isNaN(number.value())) {
                return List.of();
            }
            components.add(component);
        }
        return components;
    }

    /** The address that a pointer, or a 64-bit integer made from one, is known to hold. */
    static @Nullable StaticAddress address(Expr expression) {
        if (expression instanceof Expr.AddressOf address) {
            return address(address.place());
        }
        if (expression instanceof Expr.Convert convert) {
            return convert.type().size() == Long.BYTES && !convert.type().isFloating()
                    ? address(convert.operand())
                    : null;
        }
        if (expression instanceof Expr.Offset offset) {
            return moved(offset.pointer(), offset.index(), offset.scale());
        }
        if (expression instanceof Expr.Binary binary
                && (binary.operator() == ArithmeticOperator.ADD || binary.operator() == ArithmeticOperator.SUBTRACT)) {
            return moved(binary.left(), binary.right(), binary.operator() == ArithmeticOperator.ADD ? 1 : -1);
        }
        return expression instanceof Expr.Load load ? storedAddress(load.place()) : null;
    }

    private static @Nullable StaticAddress moved(Expr base, Expr count, long scale) {
        StaticAddress address = address(base);
        return address != null && scalar(count) instanceof Expr.IntLiteral known
                ? address.plus(known.value() * scale)
                : null;
    }

    private static @Nullable StaticAddress storedAddress(Place place) {
        StaticAddress holder = place.type() instanceof PointerType ? address(place) : null;
        StaticData data = holder == null ? null : contents(holder, place.type());
        if (holder != null && data != null) {
            for (StaticData.Pointer pointer : data.pointers()) {
                if (pointer.offset() == holder.offset()) {
                    return new StaticAddress(pointer.target(), pointer.addend());
                }
            }
        }
        return null;
    }

    static @Nullable StaticAddress address(Place place) {
        if (place instanceof Place.Named named) {
            return named.symbol().isStatic() ? new StaticAddress(named.symbol(), 0) : null;
        }
        if (place instanceof Place.Member member) {
            StaticAddress owner = address(member.owner());
            return owner == null ? null : owner.plus(member.offset());
        }
        return place instanceof Place.Target target ? address(target.pointer()) : null;
    }
}
