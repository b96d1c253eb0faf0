package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Detail;
import dev.cruller.ir.Space;
import dev.cruller.ir.Type;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.Opcode;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.read.SpirvModule;
import dev.cruller.spirv.type.SpirvType.Numeric;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a function its own copy of a built-in variable, since compilers cast and index the pointer as they please. */
final class BuiltInVariables {
    private static final int DIMENSIONS = 3;

    private static final Map<Integer, Detail.Range.Property> BY_DIMENSION = Map.of(
            24, Detail.Range.Property.GROUP_COUNT,
            25, Detail.Range.Property.LOCAL_SIZE,
            26, Detail.Range.Property.GROUP_ID,
            27, Detail.Range.Property.LOCAL_ID,
            28, Detail.Range.Property.GLOBAL_ID,
            31, Detail.Range.Property.GLOBAL_SIZE,
            32, Detail.Range.Property.ENQUEUED_LOCAL_SIZE,
            33, Detail.Range.Property.GLOBAL_OFFSET);

    private final BodyBuilder out;

    BuiltInVariables(BodyBuilder out) {
        this.out = out;
    }

    /**
     * What OpenCL C gives for a dimension past the last, if an id is the value of a variable with dimensions. LLVM's
     * translator turns such a call into a component that does not exist.
     */
    @Nullable
    Value pastLastDimension(int id, Type type) {
        SpirvModule module = out.unit().module();
        if (module.find(id) instanceof SpirvInstruction load
                && load.opcode() == Opcode.LOAD
                && module.decorations().find(load.word(0), Decoration.BUILT_IN) instanceof SpirvInstruction builtIn
                && BY_DIMENSION.get(builtIn.word(0)) instanceof Detail.Range.Property property) {
            return new Constant(
                    type,
                    switch (property) {
                        case GLOBAL_ID, LOCAL_ID, GROUP_ID, GLOBAL_OFFSET -> 0;
                        default -> 1;
                    });
        }
        return null;
    }

    Value make() {
        SpirvInstruction declaration = out.current();
        int builtIn = Objects.requireNonNull(
                        out.unit().module().decorations().find(declaration.id(), Decoration.BUILT_IN))
                .word(0);
        if (!(out.target(out.unit().variables().typeOf(declaration)) instanceof Numeric type)
                || !type.kind().isInteger()) {
            throw out.error("a built-in variable holds integers");
        }
        List<Value> scalars;
        if (BY_DIMENSION.get(builtIn) instanceof Detail.Range.Property property) {
            out.require(type.width() == DIMENSIONS, "this built-in variable has three components");
            scalars = out.each(DIMENSIONS, i -> out.narrow(out.range(property, i), type.kind()));
        } else {
            scalars = out.library(function(builtIn)).giving(type);
        }
        Value copy = out.temporary(type);
        MemoryPlace.of(copy, Space.PRIVATE, type).write(out, type.runs(), scalars);
        return copy;
    }

    private String function(int builtIn) {
        return switch (builtIn) {
            case 29 -> "get_local_linear_id";
            case 30 -> "get_work_dim";
            case 34 -> "get_global_linear_id";
            case 36 -> "get_sub_group_size";
            case 37 -> "get_max_sub_group_size";
            case 38 -> "get_num_sub_groups";
            case 39 -> "get_enqueued_num_sub_groups";
            case 40 -> "get_sub_group_id";
            case 41 -> "get_sub_group_local_id";
            case 4416 -> "get_sub_group_eq_mask";
            case 4417 -> "get_sub_group_ge_mask";
            case 4418 -> "get_sub_group_gt_mask";
            case 4419 -> "get_sub_group_le_mask";
            case 4420 -> "get_sub_group_lt_mask";
            default -> throw out.error("OpenCL has no built-in variable " + Integer.toUnsignedString(builtIn));
        };
    }
}
