package dev.cruller.spirv.read;

import java.util.List;
import java.util.function.Predicate;

/** A SPIR-V extension, which a device offers together with a capability. */
public record SpirvExtension(String name, SpirvCapability capability) {
    private static final List<SpirvExtension> ALL = List.of(
            new SpirvExtension("SPV_EXT_optnone", SpirvCapability.OPT_NONE),
            new SpirvExtension("SPV_EXT_shader_atomic_float_add", SpirvCapability.ATOMIC_FLOAT32_ADD),
            new SpirvExtension("SPV_EXT_shader_atomic_float_min_max", SpirvCapability.ATOMIC_FLOAT32_MIN_MAX),
            new SpirvExtension("SPV_INTEL_fp_fast_math_mode", SpirvCapability.FP_FAST_MATH_MODE_INTEL),
            new SpirvExtension("SPV_INTEL_memory_access_aliasing", SpirvCapability.MEMORY_ACCESS_ALIASING_INTEL),
            new SpirvExtension("SPV_INTEL_optnone", SpirvCapability.OPT_NONE),
            new SpirvExtension("SPV_INTEL_subgroups", SpirvCapability.SUBGROUP_SHUFFLE_INTEL),
            new SpirvExtension(
                    "SPV_INTEL_unstructured_loop_controls", SpirvCapability.UNSTRUCTURED_LOOP_CONTROLS_INTEL),
            new SpirvExtension("SPV_KHR_bit_instructions", SpirvCapability.BIT_INSTRUCTIONS),
            new SpirvExtension("SPV_KHR_expect_assume", SpirvCapability.EXPECT_ASSUME),
            new SpirvExtension("SPV_KHR_integer_dot_product", SpirvCapability.DOT_PRODUCT),
            new SpirvExtension("SPV_KHR_linkonce_odr", SpirvCapability.LINKAGE),
            new SpirvExtension("SPV_KHR_no_integer_wrap_decoration", SpirvCapability.KERNEL),
            new SpirvExtension("SPV_KHR_non_semantic_info", SpirvCapability.KERNEL),
            new SpirvExtension("SPV_KHR_relaxed_extended_instruction", SpirvCapability.KERNEL),
            new SpirvExtension("SPV_KHR_shader_clock", SpirvCapability.SHADER_CLOCK),
            new SpirvExtension("SPV_KHR_subgroup_rotate", SpirvCapability.GROUP_NON_UNIFORM_ROTATE),
            new SpirvExtension("SPV_KHR_uniform_group_instructions", SpirvCapability.GROUP_UNIFORM_ARITHMETIC));

    public static List<String> offered(Predicate<String> deviceHas) {
        return ALL.stream()
                .filter(extension -> extension.capability().isOffered(deviceHas))
                .map(SpirvExtension::name)
                .toList();
    }
}
