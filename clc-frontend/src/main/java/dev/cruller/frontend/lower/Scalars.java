package dev.cruller.frontend.lower;

import dev.cruller.frontend.typed.ArithmeticOperator;
import dev.cruller.frontend.typed.Relation;
import dev.cruller.frontend.types.CType;
import dev.cruller.frontend.types.NumericType;
import dev.cruller.frontend.types.ScalarType;
import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic, comparison and conversion of single components. */
final class Scalars {
    private static final int HALF_SIGN = 0x8000;

    private final Emitter out;

    Scalars(Emitter out) {
        this.out = out;
    }

    static Constant integer(long value, ScalarType type) {
        return new Constant(type.element().type(), value);
    }

    Value binary(ArithmeticOperator operator, ScalarType type, Value left, Value right) {
        if (type.isFloating()) {
            Op op =
                    switch (operator) {
                        case ADD -> Op.FADD;
                        case SUBTRACT -> Op.FSUB;
                        case MULTIPLY -> Op.FMUL;
                        case DIVIDE -> Op.FDIV;
                        default -> throw new IllegalArgumentException(operator + " of " + type);
                    };
            // A float has more than twice a half's precision, so rounding twice gives the same as rounding once.
            Value result = out.apply(op, widen(left, type), widen(right, type));
            return type == ScalarType.HALF ? out.convert(Op.FLOAT_TO_HALF, Type.I32, result) : result;
        }
        boolean signed = fitsSigned(type);
        return switch (operator) {
            case ADD -> mayOverflow(Op.ADD, type, left, right);
            case SUBTRACT -> mayOverflow(Op.SUB, type, left, right);
            case MULTIPLY -> mayOverflow(Op.MUL, type, left, right);
            case DIVIDE -> wrap(type, divide(signed ? Op.DIV_S : Op.DIV_U, type, left, right));
            case REMAINDER -> divide(signed ? Op.REM_S : Op.REM_U, type, left, right);
            case AND -> out.apply(Op.AND, left, right);
            case OR -> out.apply(Op.OR, left, right);
            case XOR -> out.apply(Op.XOR, left, right);
            case SHIFT_LEFT -> wrap(type, out.apply(Op.SHL, left, shiftCount(type, right)));
            case SHIFT_RIGHT -> out.apply(type.isSigned() ? Op.SHR_S : Op.SHR_U, left, shiftCount(type, right));
        };
    }

    /** Only the components of vectors are narrower than an int here, and those wrap on every device. */
    private Value mayOverflow(Op op, ScalarType type, Value left, Value right) {
        boolean isUndefined = type == ScalarType.INT || type == ScalarType.LONG;
        Detail detail = isUndefined ? out.hazard(Detail.Hazard.Kind.OVERFLOW, type) : Detail.NONE;
        return wrap(type, out.emit(op, left.type(), detail, left, right));
    }

    private Value divide(Op op, ScalarType type, Value left, Value right) {
        return out.emit(op, left.type(), out.hazard(Detail.Hazard.Kind.DIVISION, type), left, right);
    }

    /** Whether the IR's signed operations are right for an integer type. */
    private static boolean fitsSigned(ScalarType type) {
        return type.promoted().isSigned();
    }

    private Value shiftCount(ScalarType type, Value count) {
        return type.bits() < Integer.SIZE ? out.apply(Op.AND, count, Constant.i32(type.bits() - 1)) : count;
    }

    private Value wrap(ScalarType type, Value value) {
        return out.wrap(type.element(), value);
    }

    /** Makes a half a float, and leaves the rest alone. */
    Value widen(Value value, ScalarType type) {
        return type == ScalarType.HALF ? out.convert(Op.HALF_TO_FLOAT, Type.F32, value) : value;
    }

    Value negate(ScalarType type, Value value) {
        if (type == ScalarType.HALF) {
            return out.apply(Op.XOR, value, Constant.i32(HALF_SIGN));
        }
        return type.isFloating()
                ? out.apply(Op.FNEG, value)
                : binary(ArithmeticOperator.SUBTRACT, type, integer(0, type), value);
    }

    /** Compares two components of a type, and gives a truth value. */
    Value compare(Relation relation, CType type, Value left, Value right) {
        ScalarType scalar = Shapes.scalar(type);
        if (scalar == null) {
            return relation.isEquality()
                    ? out.apply(relation == Relation.EQUAL ? Op.EQ : Op.NE, left, right)
                    : compare(relation, ScalarType.ULONG, addressOf(left), addressOf(right));
        }
        boolean floating = scalar.isFloating();
        Op less = floating ? Op.FLT : fitsSigned(scalar) ? Op.LT_S : Op.LT_U;
        Op atMost = floating ? Op.FLE : fitsSigned(scalar) ? Op.LE_S : Op.LE_U;
        Value a = widen(left, scalar);
        Value b = widen(right, scalar);
        return switch (relation) {
            case EQUAL -> out.apply(floating ? Op.FEQ : Op.EQ, a, b);
            case NOT_EQUAL -> out.apply(floating ? Op.FNE : Op.NE, a, b);
            case LESS -> out.apply(less, a, b);
            case LESS_OR_EQUAL -> out.apply(atMost, a, b);
            case GREATER -> out.apply(less, b, a);
            case GREATER_OR_EQUAL -> out.apply(atMost, b, a);
        };
    }

    Value isNonZero(CType type, Value value) {
        return compare(Relation.NOT_EQUAL, type, value, Constant.zero(value.type()));
    }

    /** Zero for false, and {@code ifTrue} for true. */
    Value fromTruth(Value truth, ScalarType type, int ifTrue) {
        return out.apply(Op.SELECT, truth, integer(ifTrue, type), integer(0, type));
    }

    private Value addressOf(Value pointer) {
        return out.convert(Op.POINTER_TO_INT, Type.I64, pointer);
    }

    Value convert(Value value, CType from, CType to) {
        ScalarType source = Shapes.scalar(from);
        ScalarType target = Shapes.scalar(to);
        if (source == target) {
            return value;
        }
        if (target == ScalarType.BOOL) {
            return fromTruth(isNonZero(from, value), target, 1);
        }
        Value number = source == null ? addressOf(value) : value;
        Value converted = convertNumber(
                number, source == null ? ScalarType.ULONG : source, target == null ? ScalarType.ULONG : target);
        return target == null ? out.convert(Op.INT_TO_POINTER, Type.POINTER, converted) : converted;
    }

    private Value convertNumber(Value value, ScalarType from, ScalarType to) {
        if (from == ScalarType.HALF) {
            return convertNumber(widen(value, from), ScalarType.FLOAT, to);
        }
        if (to == ScalarType.HALF) {
            // An integer that a float cannot hold exactly overflows a half anyway.
            Value floating = from.isFloating() ? value : convertNumber(value, from, ScalarType.FLOAT);
            return out.convert(Op.FLOAT_TO_HALF, Type.I32, floating);
        }
        Type type = to.element().type();
        if (from.isFloating() && to.isFloating()) {
            return from == to ? value : out.convert(Op.FLOAT_TO_FLOAT, type, value);
        }
        if (from.isFloating()) {
            Op op = fitsSigned(to) ? Op.FLOAT_TO_INT_S : Op.FLOAT_TO_INT_U;
            return wrap(to, out.emit(op, type, out.hazard(Detail.Hazard.Kind.CONVERSION, to), value));
        }
        if (to.isFloating()) {
            return out.convert(fitsSigned(from) ? Op.INT_TO_FLOAT_S : Op.INT_TO_FLOAT_U, type, value);
        }
        if (type == Type.I64) {
            return value.type() == Type.I64
                    ? value
                    : out.convert(fitsSigned(from) ? Op.EXTEND_S : Op.EXTEND_U, type, value);
        }
        Value low = value.type() == Type.I64 ? out.convert(Op.TRUNCATE, type, value) : value;
        boolean keepsValue = from.size() < to.size() && (to.isSigned() || !from.isSigned());
        return keepsValue ? low : wrap(to, low);
    }

    /** The components that the same little-endian bytes have as another type. */
    List<Value> reinterpret(List<Value> values, NumericType from, NumericType to) {
        ScalarType source = from.component();
        ScalarType target = to.component();
        List<Value> bits = new ArrayList<>();
        for (Value value : values) {
            bits.add(bitcast(value, source.unsigned()));
        }
        List<Value> result = new ArrayList<>();
        for (int i = 0; i < to.width(); i++) {
            Value piece =
                    source.size() >= target.size() ? slice(bits, source, target, i) : join(bits, source, target, i);
            result.add(bitcast(piece, target));
        }
        return result;
    }

    private Value bitcast(Value value, ScalarType to) {
        Type type = to.element().type();
        return value.type() == type ? value : out.convert(Op.BITCAST, type, value);
    }

    /** The integer type that holds the bits of a type as its values do. */
    private static ScalarType carrier(ScalarType type) {
        return type.isInteger() && type != ScalarType.BOOL ? type : type.unsigned();
    }

    private Value slice(List<Value> bits, ScalarType source, ScalarType target, int index) {
        int perSource = source.bits() / target.bits();
        if (index / perSource >= bits.size()) {
            return integer(0, carrier(target));
        }
        Value whole = bits.get(index / perSource);
        int shift = index % perSource * target.bits();
        Value shifted = shift == 0 ? whole : out.apply(Op.SHR_U, whole, new Constant(whole.type(), shift));
        return carrier(source) == carrier(target) ? shifted : convertNumber(shifted, carrier(source), carrier(target));
    }

    private Value join(List<Value> bits, ScalarType source, ScalarType target, int index) {
        int perTarget = target.bits() / source.bits();
        ScalarType wide = target.unsigned();
        Value joined = integer(0, wide);
        for (int i = 0; i < perTarget && index * perTarget + i < bits.size(); i++) {
            Value piece = bits.get(index * perTarget + i);
            piece = convertNumber(source.isSigned() ? wrap(source.unsigned(), piece) : piece, source.unsigned(), wide);
            joined = i == 0
                    ? piece
                    : out.apply(Op.OR, joined, out.apply(Op.SHL, piece, integer((long) i * source.bits(), wide)));
        }
        return target.isSigned() ? wrap(target, joined) : joined;
    }
}
