package dev.cruller.backend.instrument;

import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Constant;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Detail.Hazard.Kind;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells out, in one of the program's functions, when each result is undefined. A signed overflow keeps its detail
 * instead: a note on every sum would hide the steps of loops and indices from the other passes.
 */
final class HazardMarks extends Rewriter {
    private static final Set<String> BOUNDING = Set.of("min", "max", "fmin", "fmax", "clamp");

    private final BuiltInLibrary library;
    private final Map<Value, List<Value>> tuples = new HashMap<>();

    HazardMarks(Function function, CheckPlan plan, BuiltInLibrary library) {
        super(function, plan);
        this.library = library;
    }

    @Override
    void rewrite(Instruction instruction) {
        if (instruction.op() == Op.PART && tuples.get(instruction.operand(0)) instanceof List<Value> tuple) {
            replacements.put(instruction, tuple.get(((Detail.Index) instruction.detail()).value()));
        } else if (instruction.detail() instanceof Detail.Callee(Function callee) && mayBeUndefined(callee)) {
            List<Value> results = call(instruction, callee);
            tuples.put(instruction, results);
            replacements.put(instruction, results.getFirst());
        } else if (marked(instruction) instanceof Value marked) {
            replacements.put(instruction, marked);
        } else {
            keep(instruction);
        }
    }

    private @Nullable Value marked(Instruction instruction) {
        return switch (instruction.op()) {
            case DIV_S, DIV_U, REM_S, REM_U ->
                instruction.detail() instanceof Detail.Hazard
                        ? undefinedIf(plain(instruction), isBadDivision(instruction), Kind.DIVISION)
                        : null;
            case FLOAT_TO_INT_S, FLOAT_TO_INT_U ->
                instruction.detail() instanceof Detail.Hazard hazard
                        ? undefinedIf(
                                plain(instruction), not(fits(instruction.operand(0), hazard.type())), Kind.CONVERSION)
                        : null;
            case FADD, FSUB, FMUL, FDIV, FMA, SQRT, FLOAT_TO_FLOAT ->
                function.assumesFinite() ? finiteResult(plain(instruction)) : null;
            case FEQ, FNE, FLT, FLE ->
                function.assumesFinite()
                        ? finiteOperands(
                                plain(instruction),
                                instruction.operands(),
                                instruction.op() == Op.FLT || instruction.op() == Op.FLE)
                        : null;
            default -> null;
        };
    }

    private Value plain(Instruction instruction) {
        return emit(
                instruction.op(),
                instruction.type(),
                Detail.NONE,
                instruction.operands().toArray(new Value[0]));
    }

    private Value isBadDivision(Instruction division) {
        Type type = division.type();
        Value byZero = apply(Op.EQ, division.operand(1), Constant.zero(type));
        if (division.op() == Op.DIV_U || division.op() == Op.REM_U) {
            return byZero;
        }
        Constant least = new Constant(type, type.isWide() ? Long.MIN_VALUE : Integer.MIN_VALUE);
        Value byMinusOne = apply(Op.EQ, division.operand(1), new Constant(type, -1));
        return apply(Op.OR, byZero, apply(Op.AND, byMinusOne, apply(Op.EQ, division.operand(0), least)));
    }

    /** Whether a float is in the range of an integer type once its fraction is dropped. */
    private Value fits(Value number, DataLayout.Scalar target) {
        boolean signed = target.name().charAt(0) != 'U';
        double end = Math.scalb(1.0, (int) target.size() * Byte.SIZE - (signed ? 1 : 0));
        double least = signed ? -end : 0;
        Constant below = real(number.type(), least - 1);
        Value above = apply(below.equals(real(number.type(), least)) ? Op.FLE : Op.FLT, below, number);
        return apply(Op.AND, above, apply(Op.FLT, number, real(number.type(), end)));
    }

    private boolean mayBeUndefined(Function callee) {
        return predicate(callee) != null || (function.assumesFinite() && library.isArithmetic(callee));
    }

    private @Nullable Function predicate(Function callee) {
        return Hazards.ofBuiltIn(library.nameOf(callee)) == null ? null : library.companion("__undefined_", callee);
    }

    private List<Value> call(Instruction call, Function callee) {
        String name = library.nameOf(callee);
        List<Value> arguments = call.operands();
        List<Value> results = new ArrayList<>(call(callee, arguments));
        if (predicate(callee) instanceof Function predicate) {
            List<Value> verdicts = call(predicate, arguments);
            for (int i = 0; i < results.size(); i++) {
                Value holds = apply(Op.NE, verdicts.get(i), Constant.i32(0));
                for (Value operand : BOUNDING.contains(name) ? operandsOf(i, results, arguments) : List.<Value>of()) {
                    holds = operand.type().isFloat() ? unlessPattern(holds, operand) : holds;
                }
                results.set(i, undefinedIf(results.get(i), holds, Objects.requireNonNull(Hazards.ofBuiltIn(name))));
            }
        }
        for (int i = 0; i < results.size() && function.assumesFinite(); i++) {
            List<Value> own = operandsOf(i, results, arguments);
            boolean bounds = BOUNDING.contains(name);
            results.set(i, finiteOperands(bounds ? results.get(i) : finiteResult(results.get(i)), own, bounds));
        }
        return results;
    }

    /** The arguments that one component of an element-wise result comes from; none if the function is not of that kind. */
    private static List<Value> operandsOf(int component, List<Value> results, List<Value> arguments) {
        List<Value> own = new ArrayList<>();
        for (int at = component;
                at < arguments.size() && arguments.size() % results.size() == 0;
                at += results.size()) {
            own.add(arguments.get(at));
        }
        return own;
    }

    private Value finiteResult(Value result) {
        return result.type().isFloat() ? undefinedIf(result, isNotFinite(result), Kind.NOT_FINITE) : result;
    }

    /** Devices do order an infinity as expected, as in a search for a minimum. What they drop are tests for one. */
    private Value finiteOperands(Value result, List<Value> operands, boolean onlyOrders) {
        Value marked = result;
        for (Value operand : operands) {
            if (operand.type().isFloat() && !(operand instanceof Constant)) {
                marked = undefinedIf(marked, isNotFinite(operand), onlyOrders ? Kind.INFINITE_BOUND : Kind.NOT_FINITE);
                marked = onlyOrders
                        ? undefinedIf(marked, unlessPattern(apply(Op.FNE, operand, operand), operand), Kind.NOT_FINITE)
                        : marked;
            }
        }
        return marked;
    }

    private Value isNotFinite(Value number) {
        Value finite = apply(Op.FLT, apply(Op.FABS, number), real(number.type(), Double.POSITIVE_INFINITY));
        return unlessPattern(not(finite), number);
    }

    /** The pattern of unwritten memory is a NaN of Cruller's making, which a host may have read and written back. */
    private Value unlessPattern(Value condition, Value number) {
        Constant pattern = number.type().isWide()
                ? Constant.i64(SetBytes.PATTERN * 0x1_0000_0001L)
                : Constant.i32(SetBytes.PATTERN);
        Value bits = emit(Op.BITCAST, pattern.type(), Detail.NONE, apply(Op.FABS, number));
        return apply(Op.AND, condition, apply(Op.NE, bits, pattern));
    }

    private static Constant real(Type type, double value) {
        return type.isWide() ? Constant.f64(value) : Constant.f32((float) value);
    }

    private Value undefinedIf(Value value, Value condition, Kind kind) {
        return emit(Op.UNDEFINED_IF, value.type(), new Detail.Hazard(kind, DataLayout.Scalar.INT), value, condition);
    }
}
