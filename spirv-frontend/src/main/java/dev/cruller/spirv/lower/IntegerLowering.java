package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.List;

/** Lowers arithmetic and comparisons on integers and truth values. */
final class IntegerLowering {
    private final BodyBuilder out;

    IntegerLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case I_ADD -> binary(Op.ADD, false);
            case I_SUB -> binary(Op.SUB, false);
            case I_MUL -> binary(Op.MUL, false);
            case U_DIV -> binary(Op.DIV_U, false);
            case S_DIV -> binary(Op.DIV_S, true);
            case U_MOD -> binary(Op.REM_U, false);
            case S_REM -> binary(Op.REM_S, true);
            case S_MOD -> modulo();
            case BITWISE_AND -> binary(Op.AND, false);
            case BITWISE_OR -> binary(Op.OR, false);
            case BITWISE_XOR -> binary(Op.XOR, false);
            case S_NEGATE -> fromConstant(Op.SUB, 0);
            case NOT -> fromConstant(Op.XOR, -1);
            case SHIFT_LEFT_LOGICAL -> shift(Op.SHL);
            case SHIFT_RIGHT_LOGICAL -> shift(Op.SHR_U);
            case SHIFT_RIGHT_ARITHMETIC -> shift(Op.SHR_S);
            case I_EQUAL -> compare(Op.EQ, 0, 1);
            case I_NOT_EQUAL -> compare(Op.NE, 0, 1);
            case U_LESS_THAN -> compare(Op.LT_U, 0, 1);
            case U_LESS_THAN_EQUAL -> compare(Op.LE_U, 0, 1);
            case U_GREATER_THAN -> compare(Op.LT_U, 1, 0);
            case U_GREATER_THAN_EQUAL -> compare(Op.LE_U, 1, 0);
            case S_LESS_THAN -> compare(Op.LT_S, 0, 1);
            case S_LESS_THAN_EQUAL -> compare(Op.LE_S, 0, 1);
            case S_GREATER_THAN -> compare(Op.LT_S, 1, 0);
            case S_GREATER_THAN_EQUAL -> compare(Op.LE_S, 1, 0);
            case LOGICAL_AND -> logical(Op.AND);
            case LOGICAL_OR -> logical(Op.OR);
            case LOGICAL_NOT_EQUAL -> logical(Op.XOR);
            case LOGICAL_EQUAL -> negate(logical(Op.XOR));
            case LOGICAL_NOT -> negate(out.number(0, ScalarKind.BOOL::equals).scalars());
            case ANY -> reduce(Op.OR);
            case ALL -> reduce(Op.AND);
            case I_ADD_CARRY, I_SUB_BORROW, U_MUL_EXTENDED, S_MUL_EXTENDED -> withHighPart();
            case BIT_COUNT -> out.library("popcount").with(integers(0), false).result();
            case BIT_REVERSE ->
                out.library("bit_reverse").with(integers(0), false).result();
            case BIT_FIELD_INSERT ->
                out.library("bitfield_insert")
                        .with(integers(0), false)
                        .with(integers(1), false)
                        .withUint(2)
                        .withUint(3)
                        .result();
            case BIT_FIELD_S_EXTRACT -> extractBits("bitfield_extract_signed");
            case BIT_FIELD_U_EXTRACT -> extractBits("bitfield_extract_unsigned");
            case S_DOT, S_DOT_ACC_SAT -> dot(true, true);
            case S_U_DOT, S_U_DOT_ACC_SAT -> dot(true, false);
            default -> dot(false, false);
        };
    }

    private TypedValue<Numeric> integers(int index) {
        return out.number(index, ScalarKind::isInteger);
    }

    private List<Value> binary(Op op, boolean isSigned) {
        Numeric type = out.resultNumber(ScalarKind::isInteger);
        ScalarKind kind = type.kind();
        List<Value> left = out.operand(0, type);
        List<Value> right = out.operand(1, type);
        boolean staysInRange = op == Op.AND || op == Op.OR || op == Op.XOR;
        boolean divides = !staysInRange && op != Op.ADD && op != Op.SUB && op != Op.MUL;
        boolean mayOverflow =
                !staysInRange && kind.size() >= Integer.BYTES && out.isDecorated(Decoration.NO_SIGNED_WRAP);
        return out.each(type.width(), i -> {
            Value x = out.extend(left.get(i), kind, isSigned);
            Value y = out.extend(right.get(i), kind, isSigned);
            Value result = divides
                    ? out.hazardous(op, Detail.Hazard.Kind.DIVISION, kind, isSigned, x, y)
                    : mayOverflow
                            ? out.hazardous(op, Detail.Hazard.Kind.OVERFLOW, kind, true, x, y)
                            : out.apply(op, x, y);
            return staysInRange ? result : out.narrow(result, kind);
        });
    }

    /** The remainder with the sign of the divisor. */
    private List<Value> modulo() {
        List<Value> remainders = binary(Op.REM_S, true);
        TypedValue<Numeric> divisors = integers(1);
        ScalarKind kind = divisors.type().kind();
        Constant zero = Constant.zero(kind.type());
        return out.each(remainders.size(), i -> {
            Value remainder = remainders.get(i);
            Value signs = out.extend(out.apply(Op.XOR, remainder, divisors.get(i)), kind, true);
            Value isOff = out.apply(Op.AND, out.apply(Op.NE, remainder, zero), out.apply(Op.LT_S, signs, zero));
            return out.narrow(out.apply(Op.ADD, remainder, out.apply(Op.SELECT, isOff, divisors.get(i), zero)), kind);
        });
    }

    private List<Value> fromConstant(Op op, long left) {
        Numeric type = out.resultNumber(ScalarKind::isInteger);
        List<Value> right = out.operand(0, type);
        return out.each(
                type.width(),
                i -> out.narrow(out.apply(op, new Constant(type.kind().type(), left), right.get(i)), type.kind()));
    }

    private List<Value> shift(Op op) {
        Numeric type = out.resultNumber(ScalarKind::isInteger);
        ScalarKind kind = type.kind();
        List<Value> base = out.operand(0, type);
        TypedValue<Numeric> counts = integers(1);
        out.require(counts.type().width() == type.width(), "its operands differ in width");
        return out.each(type.width(), i -> {
            Value count = out.resize(counts.get(i), counts.type().kind(), kind.type(), false);
            return out.narrow(out.apply(op, out.extend(base.get(i), kind, op == Op.SHR_S), count), kind);
        });
    }

    private List<Value> compare(Op op, int first, int second) {
        TypedValue<Numeric> left = integers(first);
        List<Value> right = out.operand(second, left.type());
        ScalarKind kind = left.type().kind();
        boolean isSigned = op == Op.LT_S || op == Op.LE_S;
        return out.each(
                right.size(),
                i -> out.apply(op, out.extend(left.get(i), kind, isSigned), out.extend(right.get(i), kind, isSigned)));
    }

    private List<Value> logical(Op op) {
        Numeric type = out.resultNumber(ScalarKind.BOOL::equals);
        List<Value> left = out.operand(0, type);
        List<Value> right = out.operand(1, type);
        return out.each(type.width(), i -> out.apply(op, left.get(i), right.get(i)));
    }

    private List<Value> negate(List<Value> truths) {
        return truths.stream().map(out::not).toList();
    }

    private List<Value> reduce(Op op) {
        List<Value> truths = out.number(0, ScalarKind.BOOL::equals).scalars();
        return List.of(truths.stream().reduce((a, b) -> out.apply(op, a, b)).orElseThrow());
    }

    /** A struct of the low parts, and of the carries or high parts. */
    private List<Value> withHighPart() {
        TypedValue<Numeric> left = integers(0);
        Numeric type = left.type();
        List<Value> right = out.operand(1, type);
        Op op = out.opcode() == Opcode.I_ADD_CARRY ? Op.ADD : out.opcode() == Opcode.I_SUB_BORROW ? Op.SUB : Op.MUL;
        List<Value> both =
                out.each(type.width(), i -> out.narrow(out.apply(op, left.get(i), right.get(i)), type.kind()));
        if (op == Op.MUL) {
            boolean isSigned = out.opcode() == Opcode.S_MUL_EXTENDED;
            both.addAll(out.library("mul_hi")
                    .with(left, isSigned)
                    .with(integers(1), isSigned)
                    .giving(type));
        } else {
            both.addAll(out.each(type.width(), i -> {
                Value carries = op == Op.ADD
                        ? out.apply(Op.LT_U, both.get(i), left.get(i))
                        : out.apply(Op.LT_U, left.get(i), right.get(i));
                return out.narrow(out.withoutTruth(carries), type.kind());
            }));
        }
        return both;
    }

    private List<Value> extractBits(String function) {
        return out.library(function)
                .with(integers(0), false)
                .withUint(1)
                .withUint(2)
                .result();
    }

    /** The product of four bytes and four bytes always fits in 32 bits. */
    private List<Value> dot(boolean isLeftSigned, boolean isRightSigned) {
        Numeric result = out.resultNumber(ScalarKind::isInteger);
        Value sum = out.library("dot")
                .with(bytes(0), isLeftSigned)
                .with(bytes(1), isRightSigned)
                .call()
                .getFirst();
        Value sized = out.narrow(out.resize(sum, ScalarKind.I32, result.kind().type(), isLeftSigned), result.kind());
        if (out.opcode() == Opcode.S_DOT || out.opcode() == Opcode.U_DOT || out.opcode() == Opcode.S_U_DOT) {
            return List.of(sized);
        }
        return out.library("add_sat")
                .with(new TypedValue<>(result.component(), List.of(sized)), isLeftSigned)
                .with(integers(2), isLeftSigned)
                .result();
    }

    private TypedValue<Numeric> bytes(int index) {
        Numeric bytes = new Numeric(ScalarKind.I8, 4);
        return new TypedValue<>(bytes, new ConversionLowering(out).reinterpret(integers(index), bytes));
    }
}
