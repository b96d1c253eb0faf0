package dev.cruller.frontend.check.expression;

import dev.cruller.frontend.ast.BinaryOperator;
import dev.cruller.frontend.ast.UnaryOperator;
import dev.cruller.frontend.check.constant.Folding;
import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Relation;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.OpaqueType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import dev.cruller.ir.Space;
import org.jspecify.annotations.Nullable;

/** The operators that compute a value from values. */
final class Operators {
    private final ExpressionContext context;

    Operators(ExpressionContext context) {
        this.context = context;
    }

    /** For {@code +}, {@code -}, {@code ~} and {@code !}. */
    Expr unary(UnaryOperator operator, Expr operand, Location location) {
        if (operator == UnaryOperator.NOT && Conversions.isScalar(operand.type())) {
            Expr truth = Folding.convert(operand, ScalarType.BOOL);
            return Folding.compare(Relation.EQUAL, truth, Folding.integer(0, ScalarType.BOOL));
        }
        Expr promoted = Conversions.promote(operand);
        if (!(promoted.type() instanceof NumericType type)
                || (operator == UnaryOperator.COMPLEMENT && type.component().isFloating())) {
            throw invalid(operator, operand.type(), location);
        }
        return switch (operator) {
            case NEGATE -> Folding.at(location, Folding.negate(promoted));
            case COMPLEMENT -> Folding.binary(ArithmeticOperator.XOR, promoted, Folding.constant(-1, type));
            case NOT -> Folding.compare(Relation.EQUAL, promoted, Folding.constant(0, type));
            default -> promoted;
        };
    }

    CheckFailure invalid(UnaryOperator operator, CType operand, Location location) {
        return context.failure(location, "invalid operand to '" + operator.symbol() + "': '" + operand + "'");
    }

    Expr binary(BinaryOperator operator, Expr left, Expr right, boolean mayContract, Location location) {
        Expr result =
                switch (operator) {
                    case ADD -> additive(ArithmeticOperator.ADD, left, right, location);
                    case SUBTRACT -> additive(ArithmeticOperator.SUBTRACT, left, right, location);
                    case MULTIPLY -> arithmetic(ArithmeticOperator.MULTIPLY, left, right, location);
                    case DIVIDE -> arithmetic(ArithmeticOperator.DIVIDE, left, right, location);
                    case REMAINDER -> arithmetic(ArithmeticOperator.REMAINDER, left, right, location);
                    case AND -> arithmetic(ArithmeticOperator.AND, left, right, location);
                    case OR -> arithmetic(ArithmeticOperator.OR, left, right, location);
                    case XOR -> arithmetic(ArithmeticOperator.XOR, left, right, location);
                    case SHIFT_LEFT -> shift(ArithmeticOperator.SHIFT_LEFT, left, right);
                    case SHIFT_RIGHT -> shift(ArithmeticOperator.SHIFT_RIGHT, left, right);
                    case LESS -> compare(Relation.LESS, left, right, location);
                    case GREATER -> compare(Relation.GREATER, left, right, location);
                    case LESS_EQUAL -> compare(Relation.LESS_OR_EQUAL, left, right, location);
                    case GREATER_EQUAL -> compare(Relation.GREATER_OR_EQUAL, left, right, location);
                    case EQUAL -> compare(Relation.EQUAL, left, right, location);
                    case NOT_EQUAL -> compare(Relation.NOT_EQUAL, left, right, location);
                    case LOGICAL_AND -> logical(true, left, right, location);
                    case LOGICAL_OR -> logical(false, left, right, location);
                };
        if (result == null) {
            throw context.failure(
                    location,
                    "invalid operands to '" + operator.symbol() + "': '" + left.type() + "' and '" + right.type()
                            + "'");
        }
        boolean isSum = operator == BinaryOperator.ADD || operator == BinaryOperator.SUBTRACT;
        return isSum && mayContract && !context.isLibrary() && result instanceof Expr.Binary sum
                ? contract(sum)
                : result;
    }

    private static Expr contract(Expr.Binary sum) {
        boolean subtracts = sum.operator() == ArithmeticOperator.SUBTRACT;
        Expr.Binary product = fusableProduct(sum.left());
        if (product != null) {
            Expr addend = subtracts ? Folding.negate(sum.right()) : sum.right();
            return new Expr.MultiplyAdd(product.left(), product.right(), addend, sum.type());
        }
        product = fusableProduct(sum.right());
        if (product != null) {
            Expr factor = subtracts ? Folding.negate(product.left()) : product.left();
            return new Expr.MultiplyAdd(factor, product.right(), sum.left(), sum.type());
        }
        return sum;
    }

    /** The value itself if it is a product of floats or doubles. */
    static Expr.@Nullable Binary fusableProduct(Expr value) {
        return value instanceof Expr.Binary product
                        && product.operator() == ArithmeticOperator.MULTIPLY
                        && product.type().component().compareTo(ScalarType.FLOAT) >= 0
                ? product
                : null;
    }

    /** The type that the usual arithmetic conversions give; null if they do not apply. */
    @Nullable
    NumericType commonType(CType left, CType right, Location location) {
        if (!(left instanceof NumericType a) || !(right instanceof NumericType b)) {
            return null;
        }
        if (a.width() == 1 && b.width() == 1) {
            return higherRank(a.component(), b.component()).promoted();
        }
        if (a.width() > 1 && b.width() > 1) {
            return a.equals(b) ? a : null;
        }
        NumericType vector = a.width() > 1 ? a : b;
        ScalarType scalar = a.width() > 1 ? b.component() : a.component();
        if (scalar.compareTo(vector.component()) > 0) {
            throw context.failure(
                    location,
                    "the scalar operand '" + scalar + "' has a greater rank than the components of '" + vector + "'");
        }
        return vector;
    }

    static ScalarType higherRank(ScalarType a, ScalarType b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    /** Converts an operand to the common type. */
    static Expr widen(Expr operand, NumericType type) {
        return operand.type() instanceof ScalarType
                ? Folding.splat(Folding.convert(operand, type.component()), type.width())
                : operand;
    }

    private @Nullable Expr arithmetic(ArithmeticOperator operator, Expr left, Expr right, Location location) {
        NumericType type = commonType(left.type(), right.type(), location);
        if (type == null || (operator.needsIntegers() && type.component().isFloating())) {
            return null;
        }
        Expr second = widen(right, type);
        if (Folding.dividesByZero(operator, second) && context.expressions().isEvaluated()) {
            context.warning(location, "division by zero");
        }
        return wrapped(operator, widen(left, type), second, location) instanceof Expr known
                ? known
                : Folding.at(location, Folding.binary(operator, widen(left, type), second));
    }

    /** Null unless both operands are constants, and this operation or one before it has overflowed. */
    private @Nullable Expr wrapped(ArithmeticOperator operator, Expr left, Expr right, Location location) {
        if (!((left instanceof Expr.Wrapped first ? first.value() : left) instanceof Expr.IntLiteral a
                && (right instanceof Expr.Wrapped second ? second.value() : right) instanceof Expr.IntLiteral b
                && Folding.binary(operator, a, b) instanceof Expr.IntLiteral result)) {
            return null;
        }
        if ((left instanceof Expr.Wrapped ? left : right) instanceof Expr.Wrapped earlier) {
            return new Expr.Wrapped(result, earlier.location());
        }
        if (context.isLibrary() || !context.expressions().isEvaluated() || !Folding.overflows(operator, a, b)) {
            return null;
        }
        context.warning(location, "overflow in a constant of type '" + a.type() + "'; the result is " + result.value());
        return new Expr.Wrapped(result, location);
    }

    private @Nullable Expr additive(ArithmeticOperator operator, Expr left, Expr right, Location location) {
        if (left.type() instanceof PointerType pointer && right.type().isInteger()) {
            long stride = stride(pointer, location);
            return Folding.offset(left, right, operator == ArithmeticOperator.ADD ? stride : -stride);
        }
        if (right.type() instanceof PointerType pointer
                && operator == ArithmeticOperator.ADD
                && left.type().isInteger()) {
            return Folding.offset(right, left, stride(pointer, location));
        }
        if (left.type() instanceof PointerType a && right.type() instanceof PointerType b) {
            if (operator == ArithmeticOperator.ADD || !Conversions.areCompatible(a.pointee(), b.pointee())) {
                return null;
            }
            commonSpace(a, b, location);
            return difference(left, right, stride(a, location));
        }
        return arithmetic(operator, left, right, location);
    }

    private static Expr difference(Expr left, Expr right, long stride) {
        Expr bytes = Folding.binary(
                ArithmeticOperator.SUBTRACT,
                Folding.convert(left, ScalarType.LONG),
                Folding.convert(right, ScalarType.LONG));
        return Long.bitCount(stride) == 1
                ? Folding.binary(
                        ArithmeticOperator.SHIFT_RIGHT,
                        bytes,
                        Folding.integer(Long.numberOfTrailingZeros(stride), ScalarType.LONG))
                : Folding.binary(ArithmeticOperator.DIVIDE, bytes, Folding.integer(stride, ScalarType.LONG));
    }

    /** The bytes that a pointer moves by in one step. */
    long stride(PointerType pointer, Location location) {
        CType pointee = pointer.pointee();
        if (!pointee.isComplete() && pointee != VoidType.VOID) {
            throw context.failure(location, "arithmetic on a pointer to the incomplete type '" + pointee + "'");
        }
        return pointee.size();
    }

    private static @Nullable Expr shift(ArithmeticOperator operator, Expr left, Expr right) {
        Expr value = Conversions.promote(left);
        if (!(value.type() instanceof NumericType type)
                || !(right.type() instanceof NumericType count)
                || type.component().isFloating()
                || count.component().isFloating()
                || (count.width() > 1 && count.width() != type.width())) {
            return null;
        }
        return Folding.binary(operator, value, count.width() == 1 ? widen(right, type) : Folding.convert(right, type));
    }

    private @Nullable Expr compare(Relation relation, Expr left, Expr right, Location location) {
        if (relation.isEquality() && (isComparedHandle(left, right) || isComparedHandle(right, left))) {
            return Folding.compare(
                    relation, Folding.convert(left, ScalarType.ULONG), Folding.convert(right, ScalarType.ULONG));
        }
        if (left.type() instanceof PointerType || right.type() instanceof PointerType) {
            CType type = comparedPointer(left, right, location);
            return type == null
                    ? null
                    : Folding.compare(relation, Folding.convert(left, type), Folding.convert(right, type));
        }
        NumericType type = commonType(left.type(), right.type(), location);
        return type == null ? null : Folding.compare(relation, widen(left, type), widen(right, type));
    }

    private static boolean isComparedHandle(Expr handle, Expr other) {
        return (handle.type() == OpaqueType.QUEUE || handle.type() == OpaqueType.DEVICE_EVENT)
                && (handle.type().equals(other.type()) || Conversions.isNullPointer(other));
    }

    private @Nullable CType comparedPointer(Expr left, Expr right, Location location) {
        boolean hasNull = Conversions.isNullPointer(left) || Conversions.isNullPointer(right);
        if (left.type() instanceof PointerType a && right.type() instanceof PointerType b) {
            return hasNull ? a : commonPointer(a, b, location);
        }
        if (!left.type().isInteger() && !right.type().isInteger()) {
            return null;
        }
        if (!hasNull) {
            context.warning(location, "comparison between a pointer and an integer");
        }
        return left.type().isInteger() ? right.type() : left.type();
    }

    /** The type that can stand for either of two pointers. */
    PointerType commonPointer(PointerType a, PointerType b, Location location) {
        Space space = commonSpace(a, b, location);
        boolean areAlike = Conversions.areCompatible(a.pointee(), b.pointee());
        if (!areAlike && a.pointee() != VoidType.VOID && b.pointee() != VoidType.VOID) {
            context.warning(location, "distinct pointer types '" + a + "' and '" + b + "'");
        }
        return new PointerType(a.target()
                .withType(areAlike ? a.pointee() : VoidType.VOID)
                .withSpace(space)
                .adding(b.target().isConst(), b.target().isVolatile(), false));
    }

    private Space commonSpace(PointerType a, PointerType b, Location location) {
        if (Conversions.encloses(a.space(), b.space())) {
            return a.space();
        }
        if (Conversions.encloses(b.space(), a.space()) || context.isLibrary()) {
            return b.space();
        }
        throw context.failure(location, "'" + a + "' and '" + b + "' point into different address spaces");
    }

    private @Nullable Expr logical(boolean isAnd, Expr left, Expr right, Location location) {
        if (Conversions.isScalar(left.type()) && Conversions.isScalar(right.type())) {
            return Folding.logical(
                    isAnd, Folding.convert(left, ScalarType.BOOL), Folding.convert(right, ScalarType.BOOL), location);
        }
        NumericType type = commonType(left.type(), right.type(), location);
        if (type == null) {
            return null;
        }
        Expr zero = Folding.constant(0, type);
        return Folding.binary(
                isAnd ? ArithmeticOperator.AND : ArithmeticOperator.OR,
                Folding.compare(Relation.NOT_EQUAL, widen(left, type), zero),
                Folding.compare(Relation.NOT_EQUAL, widen(right, type), zero));
    }
}
