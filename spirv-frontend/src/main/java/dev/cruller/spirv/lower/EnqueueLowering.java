package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Op;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.type.CompositeType;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import dev.cruller.spirv.type.SpirvType.Numeric;
import dev.cruller.spirv.type.SpirvType.OpaqueHandle;
import dev.cruller.spirv.type.SpirvType.PointerTo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lowers the instructions of device-side enqueue. */
final class EnqueueLowering {
    private static final String EVENTS = "generic clk_event_t*";
    /** The operands of {@code OpEnqueueKernel} that name its block, and that start its sizes of local memory. */
    private static final int INVOKE = 6;

    private static final int FIRST_SIZE = 10;
    private static final int MOST_DIMENSIONS = 3;

    private final BodyBuilder out;

    EnqueueLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        return switch (out.opcode()) {
            case BUILD_ND_RANGE -> buildRange();
            case ENQUEUE_KERNEL -> enqueue().result();
            default -> call().result();
        };
    }

    private LibraryCall call() {
        return switch (out.opcode()) {
            case ENQUEUE_MARKER -> withEvents(onHandle("enqueue_marker"), 1);
            case GET_KERNEL_ND_RANGE_SUB_GROUP_COUNT ->
                withRange(out.library("__get_kernel_sub_group_count_for_ndrange"), 0);
            case GET_KERNEL_ND_RANGE_MAX_SUB_GROUP_SIZE ->
                withRange(out.library("__get_kernel_max_sub_group_size_for_ndrange"), 0);
            case GET_KERNEL_WORK_GROUP_SIZE -> out.library("__get_kernel_work_group_size");
            case GET_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE ->
                out.library("__get_kernel_preferred_work_group_size_multiple");
            case GET_KERNEL_LOCAL_SIZE_FOR_SUBGROUP_COUNT ->
                out.library("__get_kernel_local_size_for_sub_group_count").withUint(0);
            case GET_KERNEL_MAX_NUM_SUBGROUPS -> out.library("__get_kernel_max_num_sub_groups");
            case RETAIN_EVENT -> onHandle("retain_event");
            case RELEASE_EVENT -> onHandle("release_event");
            case IS_VALID_EVENT -> onHandle("is_valid_event");
            case CREATE_USER_EVENT -> out.library("create_user_event");
            case SET_USER_EVENT_STATUS -> withInt(onHandle("set_user_event_status"), 1);
            case CAPTURE_EVENT_PROFILING_INFO ->
                withInt(onHandle("capture_event_profiling_info"), 1)
                        .with("global void*", out.pointer(2).only());
            default -> out.library("get_default_queue");
        };
    }

    private LibraryCall enqueue() {
        Value draft = withEvents(withRange(withInt(onHandle("__open_kernel"), 1), 2), 3)
                .call()
                .getFirst();
        BlockKernels.Launchable block = out.unit().blocks().of(out, INVOKE);
        List<Value> operands = new ArrayList<>(List.of(draft));
        operands.addAll(block.captured(out, out.pointer(INVOKE + 1)));
        out.require(
                out.current().count() - FIRST_SIZE == block.localCount(),
                "it needs a local size for each further parameter of its function");
        for (int i = FIRST_SIZE; i < out.current().count(); i++) {
            operands.add(localSize(i));
        }
        Detail detail =
                new Detail.Enqueue(Detail.Enqueue.Kind.KERNEL, block.kernel().function());
        out.emit(Op.ENQUEUE, Type.I64, detail, operands.toArray(new Value[0]));
        return out.library("__close_command")
                .with("ulong", draft)
                .with(EVENTS, out.pointer(INVOKE - 1).only());
    }

    /** LLVM's translator gives the address of the size. */
    private Value localSize(int operand) {
        if (!(out.operand(operand).type() instanceof PointerTo pointer)) {
            return out.integer(operand, Type.I64, false);
        }
        if (!(out.target(pointer) instanceof Numeric size && size.kind().isInteger() && size.width() == 1)) {
            throw out.wrongType(operand);
        }
        Value loaded = MemoryPlace.of(out.pointer(operand).only(), pointer.space(), size)
                .read(out, size.runs())
                .getFirst();
        return out.resize(loaded, size.kind(), Type.I64, false);
    }

    private LibraryCall onHandle(String function) {
        return out.library(function).with(out.operand(0, OpaqueHandle.class));
    }

    private LibraryCall withInt(LibraryCall call, int operand) {
        return call.with("int", out.integer(operand, Type.I32, true));
    }

    /** The count, the wait list, and the place for the event. */
    private LibraryCall withEvents(LibraryCall call, int first) {
        return call.withUint(first)
                .with(EVENTS, out.pointer(first + 1).only())
                .with(EVENTS, out.pointer(first + 2).only());
    }

    /** LLVM's translator gives the address of the range. */
    private LibraryCall withRange(LibraryCall call, int operand) {
        TypedValue<SpirvType> range = out.operand(operand);
        if (range.type() instanceof PointerTo) {
            return call.with("ndrange_t", range.only());
        }
        if (!(range.type() instanceof CompositeType) || !range.type().scalars().equals(rangeScalars())) {
            throw out.wrongType(operand);
        }
        Value copy = out.temporary(range.type());
        MemoryPlace.of(copy, Space.PRIVATE, range.type())
                .write(out, range.type().runs(), range.scalars());
        return call.with("ndrange_t", copy);
    }

    private static List<ScalarKind> rangeScalars() {
        List<ScalarKind> kinds = new ArrayList<>(Collections.nCopies(3 * MOST_DIMENSIONS, ScalarKind.I64));
        kinds.addFirst(ScalarKind.I32);
        return kinds;
    }

    /** The operands are the global size, the local size and the offset, and the result has the offset first. */
    private List<Value> buildRange() {
        int dimensions = out.operand(0).scalars().size();
        List<Value> scalars = new ArrayList<>(List.of(Constant.i32(dimensions)));
        for (int operand : new int[] {2, 0, 1}) {
            TypedValue<SpirvType> sizes = out.operand(operand);
            if (dimensions < 1
                    || dimensions > MOST_DIMENSIONS
                    || !sizes.type().scalars().equals(Collections.nCopies(dimensions, ScalarKind.I64))) {
                throw out.wrongType(operand);
            }
            scalars.addAll(out.each(MOST_DIMENSIONS, i -> i < dimensions ? sizes.get(i) : Constant.i64(0)));
        }
        return scalars;
    }
}
