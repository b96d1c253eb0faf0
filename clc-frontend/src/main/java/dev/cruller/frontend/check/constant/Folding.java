package dev.cruller.frontend.check.constant;

import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Expr;
import dev.cruller.frontend.typed.Place;
import dev.cruller.frontend.typed.Relation;
import dev.cruller.frontend.types.AtomicType;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.PointerType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.frontend.types.VectorType;
import dev.cruller.frontend.types.VoidType;
import dev.cruller.ir.Location;
import java.util.Collections;

/** Builds arithmetic nodes, or their value if the operands are literals. It gives what the running code would. */
public final class Folding {
    private Folding() {}

    public static Expr.IntLiteral integer(long value, ScalarType type) {
        return new Expr.IntLiteral(type.wrap(value), type);
    }

    public static Expr.FloatLiteral floating(double value, ScalarType type) {
        double rounded =
                switch (type) {
                    case HALF -> Float.float16ToFloat(Float.floatToFloat16(roundToOdd(value)));
                    case FLOAT -> (float) value;
                    default -> value;
                };
        return new Expr.FloatLiteral(rounded, type);
    }

    /** Keeps inexactness in the last bit, so that rounding again is like rounding once. */
    private static float roundToOdd(double value) {
        float nearest = (float) value;
        if (nearest == value || !Float.isFinite(nearest) || (Float.floatToRawIntBits(nearest) & 1) != 0) {
            return nearest;
        }
        return Math.nextAfter(nearest, value);
    }

    /** A small whole number in every component of a type. */
    public static Expr constant(int value, NumericType type) {
        return splat(convert(integer(value, ScalarType.INT), type.component()), type.width());
    }

    public static Expr splat(Expr scalar, int width) {
        return width == 1
                ? scalar
                : new Expr.Swizzle(
                        scalar, Collections.nCopies(width, 0), ((ScalarType) scalar.type()).withWidth(width));
    }

    public static Expr convert(Expr operand, CType type) {
        if (operand.type().equals(type)) {
            return operand;
        }
        if (type == VoidType.VOID || !(operand instanceof Expr.Literal literal)) {
            return new Expr.Convert(operand, type, Location.NONE);
        }
        if (type == ScalarType.BOOL) {
            return integer(literal.isZero() ? 0 : 1, ScalarType.BOOL);
        }
        if (type instanceof AtomicType atomic) {
            return new Expr.Convert(convert(operand, atomic.value()), type, Location.NONE);
        }
        if (literal instanceof Expr.FloatLiteral number) {
            ScalarType target = (ScalarType) type;
            return target.isFloating()
                    ? floating(number.value(), target)
                    : integer(truncate(number.value(), target), target);
        }
        long value = ((Expr.IntLiteral) literal).value();
        if (!(type instanceof ScalarType target)) {
            return new Expr.IntLiteral(value, type);
        }
        return target.isFloating()
                ? toFloating(value, literal.type() == ScalarType.ULONG, target)
                : integer(value, target);
    }

    /** Whether it is a floating-point literal whose whole part an integer type cannot hold. */
    public static boolean isOutOfRange(Expr operand, ScalarType target) {
        if (!(operand instanceof Expr.FloatLiteral number) || target.isFloating() || target == ScalarType.BOOL) {
            return false;
        }
        double end = Math.scalb(1.0, target.bits() - (target.isSigned() ? 1 : 0));
        return !(number.value() < end && Math.ceil(number.value()) >= (target.isSigned() ? -end : 0));
    }

    private static long truncate(double value, ScalarType target) {
        return switch (target) {
            case LONG -> (long) value;
            case ULONG -> value < 0x1p63 ? Math.max(0, (long) value) : (long) (value - 0x1p63) | Long.MIN_VALUE;
            case UINT -> Math.clamp((long) value, 0, 0xffff_ffffL);
            default -> (int) value;
        };
    }

    private static Expr toFloating(long value, boolean isUnsigned, ScalarType target) {
        boolean isHuge = isUnsigned && value < 0;
        long fitted = isHuge ? (value >>> 1) | (value & 1) : value;
        double rounded = target == ScalarType.DOUBLE ? (double) fitted : (double) (float) fitted;
        return floating(isHuge ? 2 * rounded : rounded, target);
    }

    public static Expr negate(Expr operand) {
        NumericType type = (NumericType) operand.type();
        if (operand instanceof Expr.IntLiteral literal) {
            return integer(-literal.value(), type.component());
        }
        return operand instanceof Expr.FloatLiteral literal
                ? floating(-literal.value(), type.component())
                : new Expr.Negate(operand, type, Location.NONE);
    }

    /** A division of integers by zero is not folded, since it is no constant. */
    public static Expr binary(ArithmeticOperator operator, Expr left, Expr right) {
        NumericType type = (NumericType) left.type();
        if (left instanceof Expr.FloatLiteral a && right instanceof Expr.FloatLiteral b) {
            return floating(floats(operator, a.value(), b.value()), type.component());
        }
        if (left instanceof Expr.IntLiteral a && right instanceof Expr.IntLiteral b && !dividesByZero(operator, b)) {
            return integer(integers(operator, a.value(), b.value(), type.component()), type.component());
        }
        return new Expr.Binary(operator, left, right, type, Location.NONE);
    }

    /** Places arithmetic at its operator, where a finding should point if its result is undefined. */
    public static Expr at(Location location, Expr value) {
        return switch (value) {
            case Expr.Binary old -> new Expr.Binary(old.operator(), old.left(), old.right(), old.type(), location);
            case Expr.Negate old -> new Expr.Negate(old.operand(), old.type(), location);
            case Expr.Convert old -> new Expr.Convert(old.operand(), old.type(), location);
            default -> value;
        };
    }

    /** Whether the sum, difference or product of two signed integers does not fit their type. */
    public static boolean overflows(ArithmeticOperator operator, Expr.IntLiteral left, Expr.IntLiteral right) {
        ScalarType type = (ScalarType) left.type();
        try {
            long exact =
                    switch (operator) {
                        case ADD -> Math.addExact(left.value(), right.value());
                        case SUBTRACT -> Math.subtractExact(left.value(), right.value());
                        case MULTIPLY -> Math.multiplyExact(left.value(), right.value());
                        default -> 0;
                    };
            return type.isSigned() && type.wrap(exact) != exact;
        } catch (ArithmeticException _) {
            return type.isSigned();
        }
    }

    public static boolean dividesByZero(ArithmeticOperator operator, Expr divisor) {
        return (operator == ArithmeticOperator.DIVIDE || operator == ArithmeticOperator.REMAINDER)
                && divisor instanceof Expr.IntLiteral literal
                && literal.isZero();
    }

    private static double floats(ArithmeticOperator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> throw new IllegalArgumentException(operator + " of floats");
        };
    }

    private static long integers(ArithmeticOperator operator, long a, long b, ScalarType type) {
        int count = (int) b & (type.bits() - 1);
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> type.isSigned() ? a / b : Long.divideUnsigned(a, b);
            case REMAINDER -> type.isSigned() ? a % b : Long.remainderUnsigned(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHIFT_LEFT -> a << count;
            case SHIFT_RIGHT -> type.isSigned() ? a >> count : a >>> count;
        };
    }

    public static Expr compare(Relation relation, Expr left, Expr right) {
        if (left instanceof Expr.FloatLiteral a && right instanceof Expr.FloatLiteral b) {
            return truth(holds(relation, a.value(), b.value()));
        }
        if (left instanceof Expr.IntLiteral a && right instanceof Expr.IntLiteral b) {
            boolean isSigned = a.type() instanceof ScalarType scalar && scalar.isSigned();
            int order = isSigned ? Long.compare(a.value(), b.value()) : Long.compareUnsigned(a.value(), b.value());
            return truth(holds(relation, order, 0));
        }
        NumericType type = left.type() instanceof VectorType vector
                ? vector.component().signed().withWidth(vector.width())
                : ScalarType.INT;
        return new Expr.Compare(relation, left, right, type);
    }

    private static boolean holds(Relation relation, double a, double b) {
        return switch (relation) {
            case EQUAL -> a == b;
            case NOT_EQUAL -> a != b;
            case LESS -> a < b;
            case LESS_OR_EQUAL -> a <= b;
            case GREATER -> a > b;
            case GREATER_OR_EQUAL -> a >= b;
        };
    }

    public static Expr.IntLiteral truth(boolean holds) {
        return integer(holds ? 1 : 0, ScalarType.INT);
    }

    public static Expr logical(boolean isAnd, Expr left, Expr right, Location location) {
        if (left instanceof Expr.Literal known) {
            return known.isZero() == isAnd ? truth(!isAnd) : convert(right, ScalarType.INT);
        }
        return new Expr.Logical(isAnd, left, right, location);
    }

    public static Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse, Location location) {
        if (condition instanceof Expr.Literal known) {
            return known.isZero() ? ifFalse : ifTrue;
        }
        return new Expr.Conditional(condition, ifTrue, ifFalse, ifTrue.type(), location);
    }

    public static Expr offset(Expr pointer, Expr index, long scale) {
        Expr count = convert(index, ScalarType.LONG);
        if (pointer instanceof Expr.IntLiteral base && count instanceof Expr.IntLiteral known) {
            return new Expr.IntLiteral(base.value() + known.value() * scale, pointer.type());
        }
        return new Expr.Offset(pointer, count, scale, pointer.type());
    }

    /** Folds the address of a member of a null pointer's target, as hand-written {@code offsetof} macros need. */
    public static Expr addressOf(Place place, PointerType type) {
        long offset = 0;
        Place root = place;
        while (root instanceof Place.Member member) {
            offset += member.offset();
            root = member.owner();
        }
        if (root instanceof Place.Target target && target.pointer() instanceof Expr.IntLiteral base) {
            return new Expr.IntLiteral(base.value() + offset, type);
        }
        return new Expr.AddressOf(place, type);
    }
}
