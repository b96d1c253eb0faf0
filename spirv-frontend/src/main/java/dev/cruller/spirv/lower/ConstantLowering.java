package dev.cruller.spirv.lower;

import dev.cruller.ir.Constant;
import dev.cruller.ir.Undefined;
import dev.cruller.ir.Value;
import dev.cruller.spirv.read.Decoration;
import dev.cruller.spirv.read.SpirvInstruction;
import dev.cruller.spirv.type.ScalarKind;
import dev.cruller.spirv.type.SpirvType;
import java.util.List;

/** Lowers constants, with the values that the host gave to those that it may specialize. */
final class ConstantLowering {
    private static final int NEAREST = 0x10;
    private static final int LINEAR = 0x20;
    private static final int LAST_ADDRESSING_MODE = 4;

    private final BodyBuilder out;

    ConstantLowering(BodyBuilder out) {
        this.out = out;
    }

    List<Value> lower() {
        SpirvInstruction constant = out.current();
        SpirvType type = out.resultType();
        return switch (out.opcode()) {
            // With no origin it is never reported: optimisers also use it for what does not matter.
            case UNDEF ->
                type.scalars().stream()
                        .<Value>map(kind -> new Undefined(kind.type()))
                        .toList();
            case CONSTANT_NULL ->
                type.scalars().stream()
                        .<Value>map(kind -> Constant.zero(kind.type()))
                        .toList();
            case CONSTANT_TRUE, SPEC_CONSTANT_TRUE -> List.of(Constant.bool(specialized(1) != 0));
            case CONSTANT_FALSE, SPEC_CONSTANT_FALSE -> List.of(Constant.bool(specialized(0) != 0));
            case CONSTANT, SPEC_CONSTANT -> {
                ScalarKind kind =
                        out.resultNumber(each -> each != ScalarKind.BOOL).kind();
                long bits = specialized(constant.literal(0, kind.type().isWide()));
                yield List.of(new Constant(kind.type(), bits & (-1L >>> (Long.SIZE - kind.bits()))));
            }
            case CONSTANT_SAMPLER -> List.of(sampler(constant));
            default -> new CompositeLowering(out).construct();
        };
    }

    private long specialized(long byDefault) {
        SpirvInstruction id =
                out.unit().module().decorations().find(out.current().id(), Decoration.SPEC_ID);
        return id == null ? byDefault : out.unit().specialized().getOrDefault(id.word(0), byDefault);
    }

    /** The bits of OpenCL C's {@code sampler_t}. */
    private Value sampler(SpirvInstruction constant) {
        int addressing = constant.word(0);
        out.require(addressing >= 0 && addressing <= LAST_ADDRESSING_MODE, "it has an unknown addressing mode");
        return Constant.i32(
                addressing << 1 | (constant.word(1) == 0 ? 0 : 1) | (constant.word(2) == 0 ? NEAREST : LINEAR));
    }
}
