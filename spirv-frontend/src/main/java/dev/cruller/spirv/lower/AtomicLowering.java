package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.MemoryModel;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.List;

/** Lowers atomics, fences and barriers. Their scopes and orders need not be constants. */
final class AtomicLowering {
    /** OpenCL C's {@code memory_scope} for each scope of SPIR-V. */
    private static final int[] SCOPES = {
        MemoryModel.SCOPE_ALL_DEVICES,
        MemoryModel.SCOPE_DEVICE,
        MemoryModel.SCOPE_WORK_GROUP,
        MemoryModel.SCOPE_SUB_GROUP,
        MemoryModel.SCOPE_WORK_ITEM
    };

    /** Bits of the semantics, from the weakest, and OpenCL C's {@code memory_order} for each. */
    private static final int[][] ORDERS = {
        {0x2, MemoryModel.ACQUIRE},
        {0x4, MemoryModel.RELEASE},
        {0x6, MemoryModel.ACQ_REL},
        {0x8, MemoryModel.ACQ_REL},
        {0x10, MemoryModel.SEQ_CST}
    };

    /** Bits of the semantics, and OpenCL C's fence flag for each. */
    private static final int[][] FENCES = {
        {0x100, MemoryModel.LOCAL_FENCE}, {0x200, MemoryModel.GLOBAL_FENCE}, {0x800, MemoryModel.IMAGE_FENCE}
    };

    private final BodyBuilder out;

    AtomicLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case CONTROL_BARRIER ->
                out.library(new GroupLowering(out).group() + "barrier")
                        .with("cl_mem_fence_flags", flags(2))
                        .with("memory_scope", scope(1))
                        .result();
            case MEMORY_BARRIER -> fence();
            case ATOMIC_FLAG_TEST_AND_SET -> ordered(on("flag_test_and_set", "flag"));
            case ATOMIC_FLAG_CLEAR -> ordered(on("flag_clear", "flag"));
            case ATOMIC_LOAD -> ordered(on("load", number().spelling(true)));
            case ATOMIC_STORE -> update("store", true);
            case ATOMIC_EXCHANGE -> update("exchange", true);
            case ATOMIC_I_INCREMENT -> count(1);
            case ATOMIC_I_DECREMENT -> count(-1);
            case ATOMIC_I_ADD, ATOMIC_F_ADD_EXT -> update("fetch_add", true);
            case ATOMIC_I_SUB -> update("fetch_sub", true);
            case ATOMIC_S_MIN, ATOMIC_F_MIN_EXT -> update("fetch_min", true);
            case ATOMIC_S_MAX, ATOMIC_F_MAX_EXT -> update("fetch_max", true);
            case ATOMIC_U_MIN -> update("fetch_min", false);
            case ATOMIC_U_MAX -> update("fetch_max", false);
            case ATOMIC_AND -> update("fetch_and", true);
            case ATOMIC_OR -> update("fetch_or", true);
            case ATOMIC_XOR -> update("fetch_xor", true);
            default -> compareExchange();
        };
    }

    /** LLVM's translator names no memory for a fence on all of it, and gives {@code mem_fence} the scope of a work-group. */
    private List<Value> fence() {
        Value flags = flags(1);
        Value scope = scope(0);
        if (out.unit().isTranslated()
                && flags.equals(Constant.i32(0))
                && scope.equals(Constant.i32(MemoryModel.SCOPE_ALL_DEVICES))) {
            flags = Constant.i32(MemoryModel.LOCAL_FENCE | MemoryModel.GLOBAL_FENCE);
        }
        if (out.unit().isTranslatedOpenClC() && scope.equals(Constant.i32(MemoryModel.SCOPE_WORK_GROUP))) {
            scope = Constant.i32(MemoryModel.SCOPE_DEVICE);
        }
        return out.library("atomic_work_item_fence")
                .with("cl_mem_fence_flags", flags)
                .with("memory_order", order(1))
                .with("memory_scope", scope)
                .result();
    }

    private Numeric number() {
        return out.resultNumber(_ -> true);
    }

    /** An atomic in private memory is allowed, and has no overload of its own. */
    private PointerTo objectType() {
        PointerTo type = out.pointer(0).type();
        return type.space() == Space.PRIVATE ? new PointerTo(Space.GENERIC, type.target()) : type;
    }

    private LibraryCall on(String operation, String type) {
        return out.library("atomic_" + operation + "_explicit")
                .with(objectType().spelling("atomic_" + type), out.pointer(0).only());
    }

    private List<Value> ordered(LibraryCall call) {
        return call.with("memory_order", atomicOrder())
                .with("memory_scope", atomicScope())
                .result();
    }

    private List<Value> update(String operation, boolean isSigned) {
        TypedValue<Numeric> value = out.number(3, _ -> true);
        return ordered(on(operation, value.type().spelling(isSigned)).with(value, isSigned));
    }

    private List<Value> count(int change) {
        String type = number().spelling(true);
        return ordered(
                on("fetch_add", type).with(type, new Constant(number().kind().type(), change)));
    }

    private List<Value> compareExchange() {
        Numeric type = number();
        String spelling = type.spelling(true);
        MemoryPlace expected = MemoryPlace.of(out.temporary(type), Space.PRIVATE, type);
        expected.write(out, type.runs(), out.operand(5, type));
        on("compare_exchange_strong", spelling)
                .with(
                        (objectType().space() == Space.GENERIC ? "generic " : "private ") + spelling + "*",
                        expected.pointer())
                .with(spelling, out.operand(4, type))
                .with("memory_order", atomicOrder())
                .with("memory_order", order(3))
                .with("memory_scope", atomicScope())
                .call();
        return expected.read(out, type.runs());
    }

    /** LLVM's translator gives the atomics of OpenCL C 1.x, which hold across the device, the scope of a work-group. */
    private boolean mayBeOld() {
        return out.unit().isTranslatedOpenClC()
                && scope(1).equals(Constant.i32(MemoryModel.SCOPE_WORK_GROUP))
                && order(2).equals(Constant.i32(MemoryModel.RELAXED));
    }

    private Value atomicScope() {
        return mayBeOld() ? Constant.i32(MemoryModel.SCOPE_DEVICE) : scope(1);
    }

    private Value atomicOrder() {
        return mayBeOld() ? Constant.i32(MemoryModel.CONSUME) : order(2);
    }

    private Value scope(int operand) {
        Value given = out.integer(operand, Type.I32, false);
        Value scope = Constant.i32(SCOPES[0]);
        for (int i = 1; i < SCOPES.length; i++) {
            scope = out.apply(Op.SELECT, out.apply(Op.EQ, given, Constant.i32(i)), Constant.i32(SCOPES[i]), scope);
        }
        return scope;
    }

    private Value order(int operand) {
        Value order = Constant.i32(MemoryModel.RELAXED);
        for (int[] pair : ORDERS) {
            order = out.apply(Op.SELECT, hasBits(operand, pair[0]), Constant.i32(pair[1]), order);
        }
        return order;
    }

    private Value flags(int operand) {
        Value flags = Constant.i32(0);
        for (int[] pair : FENCES) {
            Value flag = out.apply(Op.SELECT, hasBits(operand, pair[0]), Constant.i32(pair[1]), Constant.i32(0));
            flags = out.apply(Op.OR, flags, flag);
        }
        return flags;
    }

    private Value hasBits(int operand, int bits) {
        Value semantics = out.integer(operand, Type.I32, false);
        return out.apply(Op.EQ, out.apply(Op.AND, semantics, Constant.i32(bits)), Constant.i32(bits));
    }
}
