package dev.cruller.spirv;

import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.ConstantArithmetic;
import dev.cruller.spirv.read.ModuleReader;
import dev.cruller.spirv.read.SpirvCapability;
import dev.cruller.spirv.read.SpirvExtension;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * The device that modules are built for, and what it lets them use.
 *
 * @param has whether it has an OpenCL extension or an {@code __opencl_c_*} feature
 */
public record SpirvDevice(Predicate<String> has, BuiltInLibrary library, ConstantArithmetic arithmetic) {
    /** The versions are 1.0 up to this. */
    public static final int NEWEST_MINOR = ModuleReader.NEWEST_MINOR;

    public static final List<String> INSTRUCTION_SETS = List.of(
            "OpenCL.std",
            "OpenCL.DebugInfo.100",
            "NonSemantic.Shader.DebugInfo.100",
            "NonSemantic.Shader.DebugInfo.200");

    public List<String> extensions() {
        return SpirvExtension.offered(has);
    }

    public List<Integer> capabilities() {
        return Arrays.stream(SpirvCapability.values())
                .filter(capability -> capability.isOffered(has))
                .map(SpirvCapability::number)
                .toList();
    }
}
