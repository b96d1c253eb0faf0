package dev.cruller.ir.text;

import static dev.cruller.ir.Type.BOOL;
import static dev.cruller.ir.Type.F32;
import static dev.cruller.ir.Type.F64;
import static dev.cruller.ir.Type.I32;
import static dev.cruller.ir.Type.I64;
import static dev.cruller.ir.Type.POINTER;
import static dev.cruller.ir.Type.TUPLE;
import static dev.cruller.ir.Type.VOID;

import dev.cruller.ir.Address;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Element;
import dev.cruller.ir.Function;
import dev.cruller.ir.Instruction;
import dev.cruller.ir.Op;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operand and result types that each operation allows. */
final class OperationRules {
    private OperationRules() {}

    private record Signature(Type result, List<Type> operands) {}

    static List<Type> typesOf(List<? extends Value> values) {
        List<Type> types = new ArrayList<>(values.size());
        for (Value value : values) {
            types.add(value.type());
        }
        return types;
    }

    static boolean isScalar(Type type) {
        return type != TUPLE && type != VOID;
    }

    /** Gives what is wrong, or null. */
    static @Nullable String check(Instruction instruction) {
        List<Type> operands = typesOf(instruction.operands());
        Signature wanted = instruction.detail() == Detail.NONE || hasOwnHazard(instruction)
                ? plain(instruction.op(), instruction.type(), operands.isEmpty() ? VOID : operands.getFirst())
                : detailed(instruction, operands);
        if (wanted == null) {
            return "the detail does not fit the operation";
        }
        if (wanted.result() != instruction.type() || !wanted.operands().equals(operands)) {
            return "expected " + wanted.operands() + " -> " + wanted.result() + " but found " + operands + " -> "
                    + instruction.type();
        }
        if (instruction.op() == Op.UNSET && !(instruction.operand(0) instanceof Address)) {
            return "the operand must be a variable";
        }
        return null;
    }

    private static boolean hasOwnHazard(Instruction arithmetic) {
        return arithmetic.detail() instanceof Detail.Hazard hazard
                && switch (arithmetic.op()) {
                    case ADD, SUB, MUL -> hazard.kind() == Detail.Hazard.Kind.OVERFLOW;
                    case DIV_S, DIV_U, REM_S, REM_U -> hazard.kind() == Detail.Hazard.Kind.DIVISION;
                    case FLOAT_TO_INT_S, FLOAT_TO_INT_U -> hazard.kind() == Detail.Hazard.Kind.CONVERSION;
                    default -> false;
                };
    }

    /** Where several signatures are allowed, the one nearest to the given result and first operand. */
    private static @Nullable Signature plain(Op op, Type result, Type first) {
        Type integer = first.isInteger() ? first : I32;
        Type real = first.isFloat() ? first : F32;
        return switch (op) {
            case ADD,
                    SUB,
                    MUL,
                    MUL_HIGH_S,
                    MUL_HIGH_U,
                    DIV_S,
                    DIV_U,
                    REM_S,
                    REM_U,
                    SHL,
                    SHR_S,
                    SHR_U,
                    ROTATE_LEFT,
                    MIN_S,
                    MAX_S,
                    MIN_U,
                    MAX_U -> of(integer, integer, integer);
            case AND, OR, XOR -> first == BOOL ? of(BOOL, BOOL, BOOL) : of(integer, integer, integer);
            case LEADING_ZEROS, TRAILING_ZEROS, BIT_COUNT -> of(integer, integer);
            case FADD, FSUB, FMUL, FDIV -> of(real, real, real);
            case FMA -> of(real, real, real, real);
            case FNEG, FABS, SQRT, FLOOR -> of(real, real);
            case EQ, NE -> first == POINTER ? of(BOOL, POINTER, POINTER) : of(BOOL, integer, integer);
            case LT_S, LE_S, LT_U, LE_U -> of(BOOL, integer, integer);
            case FEQ, FNE, FLT, FLE -> of(BOOL, real, real);
            case SELECT -> of(scalar(result), BOOL, scalar(result), scalar(result));
            case EXTEND_S, EXTEND_U, BASE -> of(I64, I32);
            case TRUNCATE, LOCATE -> of(I32, I64);
            case INT_TO_FLOAT_S, INT_TO_FLOAT_U -> of(result.isFloat() ? result : F32, integer);
            case FLOAT_TO_INT_S, FLOAT_TO_INT_U -> of(result.isInteger() ? result : I32, real);
            case FLOAT_TO_FLOAT -> of(real == F32 ? F64 : F32, real);
            case BITCAST ->
                first.isFloat() ? of(real == F32 ? I32 : I64, real) : of(integer == I32 ? F32 : F64, integer);
            case HALF_TO_FLOAT -> of(F32, I32);
            case FLOAT_TO_HALF -> of(I32, real);
            case OFFSET -> of(POINTER, POINTER, I64);
            case POINTER_TO_INT -> of(I64, POINTER);
            case INT_TO_POINTER -> of(POINTER, I64);
            case SPACE_OF -> of(I32, POINTER);
            case POINTER -> of(POINTER, I32, I64);
            case COPY -> of(VOID, POINTER, POINTER, I64);
            case FILL -> of(VOID, POINTER, I32, I64);
            case UNSET -> of(VOID, POINTER);
            case FENCE -> of(VOID, I32, I32, I32);
            case STATEMENT, END_COPY -> of(VOID);
            case START_COPY -> of(I64, I64, POINTER, POINTER, I64, I64);
            case CLOCK -> of(I64);
            case AWAIT_COPY -> of(VOID, I64);
            case IMAGE_INFO,
                    IN_WORD,
                    RANGE_INFO,
                    ARGUMENT,
                    PART,
                    LOAD,
                    STORE,
                    ATOMIC,
                    BARRIER,
                    PRINT,
                    ENQUEUE,
                    SAVE,
                    RESTORE,
                    HOOK,
                    CALL,
                    BOUND,
                    UNDEFINED_IF,
                    UNIFORM,
                    IMAGE_ACCESS -> null;
        };
    }

    private static @Nullable Signature detailed(Instruction instruction, List<Type> operands) {
        Op op = instruction.op();
        return switch (instruction.detail()) {
            case Detail.Index index when op == Op.PART -> part(instruction, index.value());
            case Detail.Index _ when op == Op.ARGUMENT -> of(scalar(instruction.type()));
            case Detail.Slot _ when op == Op.SAVE -> of(VOID, scalar(operands.isEmpty() ? VOID : operands.getFirst()));
            case Detail.Slot _ when op == Op.RESTORE -> of(scalar(instruction.type()));
            case Detail.Callee(Function callee)
            when op == Op.CALL -> new Signature(combined(callee.results()), callee.parameters());
            case Detail.Access access
            when access.count() > 0 && op == Op.LOAD ->
                of(access.count() == 1 ? access.element().type() : TUPLE, POINTER);
            case Detail.Access access
            when access.count() > 0 && access.count() == operands.size() - 1 && op == Op.STORE ->
                atPointer(
                        VOID,
                        Collections.nCopies(access.count(), access.element().type()));
            case Detail.Hook hook
            when op == Op.HOOK && hook.fits(instruction.type(), operands) ->
                new Signature(
                        instruction.type() == VOID ? VOID : scalar(instruction.type()),
                        operands.stream().map(OperationRules::scalar).toList());
            case Detail.Atomic atomic when op == Op.ATOMIC -> atomic(atomic);
            case Detail.InWord each when op == Op.IN_WORD && each.element().size() < Integer.BYTES -> of(I32, I32, I32);
            case Detail.Barrier _ when op == Op.BARRIER -> of(I64, I32);
            case Detail.Range range
            when op == Op.RANGE_INFO && range.dimension() >= 0 && range.dimension() < 3 -> of(I64);
            case Detail.Image _ when op == Op.IMAGE_INFO -> of(I64, POINTER);
            case Detail.Print print when op == Op.PRINT -> print(print, operands);
            case Detail.Enqueue step
            when op == Op.ENQUEUE && (step.kind() == Detail.Enqueue.Kind.KERNEL) == (step.block() != null) ->
                new Signature(I64, operands.stream().map(OperationRules::scalar).toList());
            case Detail.InSight _ when op == Op.STATEMENT -> of(VOID);
            case Detail.Bounds _ when op == Op.BOUND -> of(VOID, POINTER, I64);
            case Detail.Hazard _
            when op == Op.UNDEFINED_IF -> of(scalar(instruction.type()), scalar(instruction.type()), BOOL);
            case Detail.Uniform _ when op == Op.UNIFORM -> of(VOID, I64, I64);
            case Detail.ImageUse _
            when op == Op.IMAGE_ACCESS -> {
                Type coordinate = operands.contains(F32) ? F32 : I32;
                yield of(VOID, POINTER, I32, coordinate, coordinate, coordinate);
            }
            default -> null;
        };
    }

    private static @Nullable Signature part(Instruction instruction, int index) {
        if (instruction.operandCount() != 1 || !(instruction.operand(0) instanceof Instruction tuple)) {
            return null;
        }
        int count = tuple.detail() instanceof Detail.Callee(Function callee)
                ? callee.results().size()
                : tuple.detail() instanceof Detail.Access access ? access.count() : 0;
        return index >= 0 && index < count ? of(tuple.partType(index), TUPLE) : null;
    }

    private static @Nullable Signature atomic(Detail.Atomic atomic) {
        if (atomic.element().type() != I32 && atomic.element() != Element.I64) {
            return null;
        }
        Type type = atomic.element().type();
        List<Type> rest = new ArrayList<>(Collections.nCopies(atomic.kind().valueCount(), type));
        rest.addAll(List.of(I32, I32));
        return atPointer(atomic.kind() == Detail.Atomic.Kind.STORE ? VOID : type, rest);
    }

    private static @Nullable Signature print(Detail.Print print, List<Type> operands) {
        if (print.widths().stream().mapToLong(Integer::longValue).sum() != operands.size() - 1) {
            return null;
        }
        return atPointer(
                I32, operands.stream().skip(1).map(OperationRules::scalar).toList());
    }

    private static Type combined(List<Type> results) {
        return results.isEmpty() ? VOID : results.size() == 1 ? results.getFirst() : TUPLE;
    }

    private static Type scalar(Type type) {
        return isScalar(type) ? type : I32;
    }

    private static Signature atPointer(Type result, List<Type> rest) {
        List<Type> operands = new ArrayList<>(rest);
        operands.addFirst(POINTER);
        return new Signature(result, operands);
    }

    private static Signature of(Type result, Type... operands) {
        return new Signature(result, List.of(operands));
    }
}
