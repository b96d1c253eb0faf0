package dev.cruller.spirv.lower;

import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType.ImageOf;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.List;
import java.util.function.Consumer;

/** Lowers what a work-group or a sub-group does together. */
final class GroupLowering {
    private static final int DEVICE = 1;
    private static final int WORKGROUP = 2;
    private static final int SUBGROUP = 3;
    private static final List<String> GROUP_OPERATIONS = List.of("reduce", "scan_inclusive", "scan_exclusive");
    private static final List<String> BALLOT_COUNTS = List.of("bit_count", "inclusive_scan", "exclusive_scan");
    private static final int CLUSTERED_REDUCE = 3;

    private final BodyBuilder out;

    GroupLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case GROUP_ASYNC_COPY -> asyncCopy();
            case GROUP_WAIT_EVENTS -> {
                TypedValue<PointerTo> events = out.pointer(2);
                yield out.library("wait_group_events")
                        .with("int", out.integer(1, Type.I32, true))
                        .with(events.type().spelling("event_t"), events.only())
                        .result();
            }
            case GROUP_ALL -> ofValue("all").result();
            case GROUP_ANY -> ofValue("any").result();
            case GROUP_BROADCAST -> broadcast();
            case GROUP_I_ADD, GROUP_F_ADD -> combine("add", true);
            case GROUP_S_MIN, GROUP_F_MIN -> combine("min", true);
            case GROUP_S_MAX, GROUP_F_MAX -> combine("max", true);
            case GROUP_U_MIN -> combine("min", false);
            case GROUP_U_MAX -> combine("max", false);
            case GROUP_I_MUL_KHR, GROUP_F_MUL_KHR -> combine("mul", true);
            case GROUP_BITWISE_AND_KHR -> combine("and", true);
            case GROUP_BITWISE_OR_KHR -> combine("or", true);
            case GROUP_BITWISE_XOR_KHR -> combine("xor", true);
            case GROUP_LOGICAL_AND_KHR -> combine("logical_and", true);
            case GROUP_LOGICAL_OR_KHR -> combine("logical_or", true);
            case GROUP_LOGICAL_XOR_KHR -> combine("logical_xor", true);
            case GROUP_NON_UNIFORM_I_ADD, GROUP_NON_UNIFORM_F_ADD -> combineActive("add", true);
            case GROUP_NON_UNIFORM_I_MUL, GROUP_NON_UNIFORM_F_MUL -> combineActive("mul", true);
            case GROUP_NON_UNIFORM_S_MIN, GROUP_NON_UNIFORM_F_MIN -> combineActive("min", true);
            case GROUP_NON_UNIFORM_S_MAX, GROUP_NON_UNIFORM_F_MAX -> combineActive("max", true);
            case GROUP_NON_UNIFORM_U_MIN -> combineActive("min", false);
            case GROUP_NON_UNIFORM_U_MAX -> combineActive("max", false);
            case GROUP_NON_UNIFORM_BITWISE_AND -> combineActive("and", true);
            case GROUP_NON_UNIFORM_BITWISE_OR -> combineActive("or", true);
            case GROUP_NON_UNIFORM_BITWISE_XOR -> combineActive("xor", true);
            case GROUP_NON_UNIFORM_LOGICAL_AND -> combineActive("logical_and", true);
            case GROUP_NON_UNIFORM_LOGICAL_OR -> combineActive("logical_or", true);
            case GROUP_NON_UNIFORM_LOGICAL_XOR -> combineActive("logical_xor", true);
            case GROUP_NON_UNIFORM_ELECT -> out.library(group() + "elect").result();
            case GROUP_NON_UNIFORM_ALL -> ofValue("non_uniform_all").result();
            case GROUP_NON_UNIFORM_ANY -> ofValue("non_uniform_any").result();
            case GROUP_NON_UNIFORM_ALL_EQUAL -> ofValue("non_uniform_all_equal").result();
            case GROUP_NON_UNIFORM_BALLOT -> ofValue("ballot").result();
            case GROUP_NON_UNIFORM_INVERSE_BALLOT -> ofValue("inverse_ballot").result();
            case GROUP_NON_UNIFORM_BALLOT_BIT_EXTRACT ->
                ofValue("ballot_bit_extract").withUint(2).result();
            case GROUP_NON_UNIFORM_BALLOT_FIND_LSB -> ofValue("ballot_find_lsb").result();
            case GROUP_NON_UNIFORM_BALLOT_FIND_MSB -> ofValue("ballot_find_msb").result();
            case GROUP_NON_UNIFORM_BALLOT_BIT_COUNT ->
                out.library(group() + "ballot_" + operation(BALLOT_COUNTS))
                        .with(numbers(2), false)
                        .result();
            case GROUP_NON_UNIFORM_BROADCAST -> byComponent(group() + "non_uniform_broadcast", 1, false);
            case GROUP_NON_UNIFORM_BROADCAST_FIRST -> byComponent(group() + "broadcast_first", 1, false);
            case GROUP_NON_UNIFORM_SHUFFLE -> byComponent(group() + "shuffle", 1, false);
            case GROUP_NON_UNIFORM_SHUFFLE_XOR -> byComponent(group() + "shuffle_xor", 1, false);
            case GROUP_NON_UNIFORM_SHUFFLE_UP -> byComponent(group() + "shuffle_up", 1, false);
            case GROUP_NON_UNIFORM_SHUFFLE_DOWN -> byComponent(group() + "shuffle_down", 1, false);
            case GROUP_NON_UNIFORM_ROTATE_KHR -> rotate();
            case READ_CLOCK_KHR -> clock();
            case SUBGROUP_SHUFFLE_INTEL -> byComponent("sub_group_shuffle", 0, false);
            case SUBGROUP_SHUFFLE_XOR_INTEL -> byComponent("sub_group_shuffle_xor", 0, false);
            case SUBGROUP_SHUFFLE_DOWN_INTEL -> shuffleBetween("intel_sub_group_shuffle_down");
            case SUBGROUP_SHUFFLE_UP_INTEL -> shuffleBetween("intel_sub_group_shuffle_up");
            default -> block();
        };
    }

    /** How OpenCL C's names start for the scope in the first operand. */
    String group() {
        long scope = out.constantInteger(0);
        out.require(scope == WORKGROUP || scope == SUBGROUP, "its execution scope must be Workgroup or Subgroup");
        return scope == WORKGROUP ? "work_group_" : "sub_group_";
    }

    private TypedValue<Numeric> numbers(int operand) {
        return out.number(operand, _ -> true);
    }

    private LibraryCall ofValue(String function) {
        return out.library(group() + function).with(numbers(1), false);
    }

    /** Calls a function on each component of an operand, with all further operands as {@code uint}s. */
    private List<Value> byComponent(String function, int operand, boolean isSigned) {
        return byComponent(function, operand, isSigned, call -> {
            for (int i = operand + 1; i < out.current().count(); i++) {
                call.withUint(i);
            }
        });
    }

    private List<Value> byComponent(String function, int operand, boolean isSigned, Consumer<LibraryCall> rest) {
        TypedValue<Numeric> vector = numbers(operand);
        Numeric component = vector.type().component();
        return out.each(vector.type().width(), i -> {
            LibraryCall call =
                    out.library(function).with(new TypedValue<>(component, List.of(vector.get(i))), isSigned);
            rest.accept(call);
            return call.giving(component).getFirst();
        });
    }

    private String operation(List<String> names) {
        int operation = out.current().word(1);
        out.require(operation >= 0 && operation < names.size(), "it cannot have this group operation");
        return names.get(operation);
    }

    private List<Value> combine(String operator, boolean isSigned) {
        // The library's helpers take every type, for both kinds of group.
        return byComponent("__" + group() + operation(GROUP_OPERATIONS) + "_" + operator, 2, isSigned);
    }

    private List<Value> combineActive(String operator, boolean isSigned) {
        String kind = out.current().word(1) == CLUSTERED_REDUCE
                ? "clustered_reduce"
                : "non_uniform_" + operation(GROUP_OPERATIONS);
        return byComponent(group() + kind + "_" + operator, 2, isSigned);
    }

    private List<Value> broadcast() {
        if (out.constantInteger(0) != WORKGROUP) {
            return byComponent(group() + "broadcast", 1, false);
        }
        TypedValue<Numeric> value = numbers(1);
        TypedValue<Numeric> member = out.number(2, ScalarKind::isInteger);
        return out.each(value.type().width(), i -> {
            LibraryCall call = withWhole(out.library("work_group_broadcast"), value, i);
            member.scalars()
                    .forEach(id ->
                            call.with("size_t", out.resize(id, member.type().kind(), Type.I64, false)));
            return call.giving(value.type().component()).getFirst();
        });
    }

    /** Passes a component to a function that only moves it, and has no form for narrow integers. */
    private static LibraryCall withWhole(LibraryCall call, TypedValue<Numeric> vector, int index) {
        ScalarKind kind = vector.type().kind();
        return call.with(kind.isFloat() || kind == ScalarKind.I64 ? kind.spelling(false) : "uint", vector.get(index));
    }

    private List<Value> rotate() {
        boolean isClustered = out.current().count() > 3;
        return byComponent(group() + (isClustered ? "clustered_rotate" : "rotate"), 1, false, call -> {
            call.with("int", out.integer(2, Type.I32, true));
            if (isClustered) {
                call.withUint(3);
            }
        });
    }

    private List<Value> shuffleBetween(String function) {
        TypedValue<Numeric> first = numbers(0);
        TypedValue<Numeric> second = new TypedValue<>(first.type(), out.operand(1, first.type()));
        return out.each(
                first.type().width(),
                i -> withWhole(withWhole(out.library(function), first, i), second, i)
                        .withUint(2)
                        .giving(first.type().component())
                        .getFirst());
    }

    private List<Value> clock() {
        long scope = out.constantInteger(0);
        out.require(scope >= DEVICE && scope <= SUBGROUP, "its scope must be Device, Workgroup or Subgroup");
        Numeric result = out.resultNumber(ScalarKind::isInteger);
        boolean isWhole = result.equals(new Numeric(ScalarKind.I64, 1));
        out.require(
                isWhole || result.equals(new Numeric(ScalarKind.I32, 2)),
                "its result must be one 64-bit or two 32-bit integers");
        String name = scope == DEVICE ? "device" : scope == WORKGROUP ? "work_group" : "sub_group";
        return out.library("clock_read_" + (isWhole ? "" : "hilo_") + name).result();
    }

    private List<Value> block() {
        boolean reads = out.current().hasType();
        Numeric data = reads
                ? out.resultNumber(_ -> true)
                : numbers(out.current().count() - 1).type();
        String size =
                switch (data.kind()) {
                    case I8 -> "_uc";
                    case I16 -> "_us";
                    case I64 -> "_ul";
                    default -> "";
                };
        LibraryCall call = out.library(
                "intel_sub_group_block_" + (reads ? "read" : "write") + size + (data.width() == 1 ? "" : data.width()));
        if (out.operand(0).type() instanceof PointerTo pointer) {
            call.with(
                    pointer.spelling(data.kind().spelling(false)),
                    out.pointer(0).only());
        } else {
            call.with(out.operand(0, ImageOf.class)).with(numbers(1), true);
        }
        return (reads ? call : call.with(numbers(out.current().count() - 1), false)).result();
    }

    private List<Value> asyncCopy() {
        TypedValue<PointerTo> target = out.pointer(1);
        TypedValue<PointerTo> source = out.pointer(2);
        if (!(out.target(target.type()) instanceof Numeric element)) {
            throw out.error("it copies only numbers and vectors");
        }
        return out.library("async_" + group() + "strided_copy")
                .with(target.type().spelling(element.spelling(false)), target.only())
                .with(source.type().spelling(element.spelling(false)), source.only())
                .withSize(3)
                .withSize(4)
                .with(out.operand(5, OpaqueHandle.class))
                .result();
    }
}
