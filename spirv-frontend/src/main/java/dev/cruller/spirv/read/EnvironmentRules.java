package dev.cruller.spirv.read;

import java.util.List;
import java.util.function.Predicate;

/** Checks that a module asks only for what the device has. */
public final class EnvironmentRules {
    private static final int PHYSICAL_32 = 1;
    private static final int PHYSICAL_64 = 2;
    private static final int OPENCL_MEMORY_MODEL = 2;
    private static final int KERNEL_MODEL = 6;

    private EnvironmentRules() {}

    public static void check(SpirvModule module, Predicate<String> deviceHas) {
        SpirvInstruction model = module.all(Opcode.MEMORY_MODEL).getFirst();
        if (model.word(0) == PHYSICAL_32) {
            throw model.error("the module has 32-bit pointers, and the device has 64; compile it for spir64");
        }
        if (model.word(0) != PHYSICAL_64 || model.word(1) != OPENCL_MEMORY_MODEL) {
            throw model.error(
                    "the module is not for OpenCL, whose models are Physical64 and OpenCL; it may be a shader");
        }
        List<String> extensions = SpirvExtension.offered(deviceHas);
        for (SpirvInstruction extension : module.all(Opcode.EXTENSION)) {
            if (!extensions.contains(extension.string(0))) {
                throw extension.error("the device does not have the extension " + extension.string(0));
            }
        }
        for (SpirvInstruction declared : module.all(Opcode.CAPABILITY)) {
            SpirvCapability capability = SpirvCapability.numbered(declared.word(0));
            if (capability == null || !capability.isOffered(deviceHas)) {
                throw declared.error("the device does not have capability " + Integer.toUnsignedString(declared.word(0))
                        + (capability == null ? "" : ", which needs " + capability.needs()));
            }
        }
        for (SpirvInstruction set : module.all(Opcode.EXT_INST_IMPORT)) {
            if (InstructionSet.named(set.string(0)) == null) {
                throw set.error("the device does not have the instruction set " + set.string(0));
            }
        }
        for (SpirvInstruction entry : module.all(Opcode.ENTRY_POINT)) {
            if (entry.word(0) != KERNEL_MODEL) {
                throw entry.error("its execution model is not Kernel");
            }
        }
        if (!module.all(Opcode.UNSUPPORTED).isEmpty()) {
            throw module.all(Opcode.UNSUPPORTED).getFirst().error("the device does not have this instruction");
        }
        module.all(Opcode.DECORATE).forEach(decorate -> requireTarget(module, decorate));
    }

    /** LLVM's translator 15 can lose the target of any decoration. Only these two change a result. */
    private static void requireTarget(SpirvModule module, SpirvInstruction decorate) {
        Decoration kind = Decoration.numbered(decorate.word(1));
        if ((kind == Decoration.SATURATED_CONVERSION || kind == Decoration.ROUNDING_MODE)
                && module.find(decorate.word(0)) == null) {
            throw decorate.error(SpirvInstruction.spell(decorate.word(0))
                    + " is not defined, so a conversion has lost its saturation or rounding;"
                    + " llvm-spirv 15 does that to optimised loops, so try -O0");
        }
    }
}
