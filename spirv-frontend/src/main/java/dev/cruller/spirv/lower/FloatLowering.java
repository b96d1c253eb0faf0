package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.Collections;
import java.util.List;

/** Lowers arithmetic and comparisons on floating-point numbers. */
final class FloatLowering {
    private static final int HALF_SIGN = 0x8000;

    private final BodyBuilder out;

    FloatLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        TypedValue<Numeric> x = out.number(0, ScalarKind::isFloat);
        return switch (out.opcode()) {
            case F_NEGATE -> x.scalars().stream().map(this::negate).toList();
            case F_ADD -> binary(Op.FADD, x, second(x));
            case F_SUB -> binary(Op.FSUB, x, second(x));
            case F_MUL -> binary(Op.FMUL, x, second(x));
            case F_DIV -> binary(Op.FDIV, x, second(x));
            case VECTOR_TIMES_SCALAR ->
                binary(
                        Op.FMUL,
                        x,
                        Collections.nCopies(
                                x.type().width(),
                                out.operand(1, x.type().component()).getFirst()));
            case F_REM -> call("fmod", x, second(x));
            case F_MOD -> modulo(x, second(x));
            case DOT -> dot(x, second(x));
            case IS_NAN -> test("isnan", x);
            case IS_INF -> test("isinf", x);
            case IS_FINITE -> test("isfinite", x);
            case IS_NORMAL -> test("isnormal", x);
            case SIGN_BIT_SET -> test("signbit", x);
            default -> {
                List<Value> y = second(x);
                ScalarKind kind = x.type().kind();
                yield out.each(y.size(), i -> compare(out.widenHalf(x.get(i), kind), out.widenHalf(y.get(i), kind)));
            }
        };
    }

    private List<Value> second(TypedValue<Numeric> first) {
        return out.operand(1, first.type());
    }

    private Value negate(Value x) {
        return x.type().isFloat() ? out.apply(Op.FNEG, x) : out.apply(Op.XOR, x, Constant.i32(HALF_SIGN));
    }

    private List<Value> binary(Op op, TypedValue<Numeric> x, List<Value> y) {
        return out.each(y.size(), i -> apply(op, x.type().kind(), x.get(i), y.get(i)));
    }

    /** A float has more than twice a half's precision, so rounding twice gives the same as rounding once. */
    private Value apply(Op op, ScalarKind kind, Value x, Value y) {
        Value result = out.apply(op, out.widenHalf(x, kind), out.widenHalf(y, kind));
        return kind == ScalarKind.F16 ? out.convert(Op.FLOAT_TO_HALF, Type.I32, result) : result;
    }

    private List<Value> call(String function, TypedValue<Numeric> x, List<Value> y) {
        return out.library(function)
                .with(x, true)
                .with(x.type().spelling(true), y)
                .call();
    }

    private List<Value> test(String function, TypedValue<Numeric> x) {
        String type = x.type().component().spelling(true);
        return out.each(
                x.type().width(),
                i -> out.library(function)
                        .with(type, x.get(i))
                        .giving(Numeric.BOOL)
                        .getFirst());
    }

    /** The remainder with the sign of the divisor. */
    private List<Value> modulo(TypedValue<Numeric> x, List<Value> y) {
        ScalarKind kind = x.type().kind();
        List<Value> remainders = call("fmod", x, y);
        List<Value> signed = call("copysign", new TypedValue<>(x.type(), remainders), y);
        return out.each(y.size(), i -> {
            Value isRight =
                    out.apply(Op.FEQ, out.widenHalf(remainders.get(i), kind), out.widenHalf(signed.get(i), kind));
            return out.apply(Op.SELECT, isRight, signed.get(i), apply(Op.FADD, kind, remainders.get(i), y.get(i)));
        });
    }

    /** OpenCL C has no product of more than four components. */
    private List<Value> dot(TypedValue<Numeric> x, List<Value> y) {
        ScalarKind kind = x.type().kind();
        Numeric part = new Numeric(kind, Math.min(y.size(), 4));
        List<Value> sums = out.each(y.size() / part.width(), i -> {
            int start = i * part.width();
            int end = start + part.width();
            return call("dot", new TypedValue<>(part, x.scalars().subList(start, end)), y.subList(start, end))
                    .getFirst();
        });
        return List.of(
                sums.stream().reduce((a, b) -> apply(Op.FADD, kind, a, b)).orElseThrow());
    }

    private Value compare(Value x, Value y) {
        return switch (out.opcode()) {
            case F_ORD_EQUAL -> out.apply(Op.FEQ, x, y);
            case F_UNORD_NOT_EQUAL -> out.apply(Op.FNE, x, y);
            case F_ORD_LESS_THAN -> out.apply(Op.FLT, x, y);
            case F_ORD_LESS_THAN_EQUAL -> out.apply(Op.FLE, x, y);
            case F_ORD_GREATER_THAN -> out.apply(Op.FLT, y, x);
            case F_ORD_GREATER_THAN_EQUAL -> out.apply(Op.FLE, y, x);
            case F_UNORD_LESS_THAN -> out.not(out.apply(Op.FLE, y, x));
            case F_UNORD_LESS_THAN_EQUAL -> out.not(out.apply(Op.FLT, y, x));
            case F_UNORD_GREATER_THAN -> out.not(out.apply(Op.FLE, x, y));
            case F_UNORD_GREATER_THAN_EQUAL -> out.not(out.apply(Op.FLT, x, y));
            case F_UNORD_EQUAL -> out.not(lessOrGreater(x, y));
            case ORDERED -> ordered(x, y);
            case UNORDERED -> out.not(ordered(x, y));
            default -> lessOrGreater(x, y);
        };
    }

    private Value lessOrGreater(Value x, Value y) {
        return out.apply(Op.OR, out.apply(Op.FLT, x, y), out.apply(Op.FLT, y, x));
    }

    private Value ordered(Value x, Value y) {
        return out.apply(Op.AND, out.apply(Op.FEQ, x, x), out.apply(Op.FEQ, y, y));
    }
}
