package dev.cruller.spirv.read;

import org.jspecify.annotations.Nullable;

/** A set of extended instructions. */
public enum InstructionSet {
    OPENCL_STD,
    /** Debug information whose numbers are literals. */
    OPENCL_DEBUG,
    /** Debug information whose numbers are constants. */
    SHADER_DEBUG_100,
    /** The same with more columns, as DPC++ emits it. */
    SHADER_DEBUG_200,
    /** Any other that a consumer may pass over. */
    NON_SEMANTIC;

    static @Nullable InstructionSet named(String name) {
        return switch (name) {
            case "OpenCL.std" -> OPENCL_STD;
            case "OpenCL.DebugInfo.100", "SPIRV.debug" -> OPENCL_DEBUG;
            case "NonSemantic.Shader.DebugInfo.100" -> SHADER_DEBUG_100;
            case "NonSemantic.Shader.DebugInfo.200" -> SHADER_DEBUG_200;
            default -> name.startsWith("NonSemantic.") ? NON_SEMANTIC : null;
        };
    }

    public boolean isDebug() {
        return this != OPENCL_STD && this != NON_SEMANTIC;
    }
}
