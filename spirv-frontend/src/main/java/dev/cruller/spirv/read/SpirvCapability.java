package dev.cruller.spirv.read;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The capabilities that Cruller has, each with the OpenCL extension or feature that a device needs for it. */
public enum SpirvCapability {
    ADDRESSES(4, ""),
    LINKAGE(5, ""),
    KERNEL(6, ""),
    VECTOR16(7, ""),
    FLOAT16_BUFFER(8, ""),
    FLOAT16(9, "cl_khr_fp16"),
    FLOAT64(10, "cl_khr_fp64"),
    INT64(11, ""),
    INT64_ATOMICS(12, "cl_khr_int64_base_atomics"),
    IMAGE_BASIC(13, "__opencl_c_images"),
    IMAGE_READ_WRITE(14, "__opencl_c_read_write_images"),
    PIPES(17, "__opencl_c_pipes"),
    GROUPS(18, "__opencl_c_subgroups __opencl_c_work_group_collective_functions"),
    DEVICE_ENQUEUE(19, "__opencl_c_device_enqueue"),
    LITERAL_SAMPLER(20, "__opencl_c_images"),
    INT16(22, ""),
    GENERIC_POINTER(38, "__opencl_c_generic_address_space"),
    INT8(39, ""),
    SAMPLED_1D(43, "__opencl_c_images"),
    IMAGE_1D(44, "__opencl_c_images"),
    SAMPLED_BUFFER(46, "__opencl_c_images"),
    IMAGE_BUFFER(47, "__opencl_c_images"),
    SUBGROUP_DISPATCH(58, "__opencl_c_subgroups"),
    GROUP_NON_UNIFORM(61, "__opencl_c_subgroups"),
    GROUP_NON_UNIFORM_VOTE(62, "cl_khr_subgroup_non_uniform_vote"),
    GROUP_NON_UNIFORM_ARITHMETIC(63, "cl_khr_subgroup_non_uniform_arithmetic"),
    GROUP_NON_UNIFORM_BALLOT(64, "cl_khr_subgroup_ballot"),
    GROUP_NON_UNIFORM_SHUFFLE(65, "cl_khr_subgroup_shuffle"),
    GROUP_NON_UNIFORM_SHUFFLE_RELATIVE(66, "cl_khr_subgroup_shuffle_relative"),
    GROUP_NON_UNIFORM_CLUSTERED(67, "cl_khr_subgroup_clustered_reduce"),
    UNIFORM_DECORATION(71, ""),
    SHADER_CLOCK(5055, "cl_khr_kernel_clock"),
    SUBGROUP_SHUFFLE_INTEL(5568, "cl_intel_subgroups"),
    SUBGROUP_BUFFER_BLOCK_IO_INTEL(5569, "cl_intel_subgroups"),
    SUBGROUP_IMAGE_BLOCK_IO_INTEL(5570, "cl_intel_subgroups"),
    ATOMIC_FLOAT32_MIN_MAX(5612, "cl_ext_float_atomics"),
    ATOMIC_FLOAT64_MIN_MAX(5613, "__opencl_c_ext_fp64_global_atomic_min_max"),
    EXPECT_ASSUME(5629, ""),
    FP_FAST_MATH_MODE_INTEL(5837, ""),
    UNSTRUCTURED_LOOP_CONTROLS_INTEL(5886, ""),
    MEMORY_ACCESS_ALIASING_INTEL(5910, ""),
    DOT_PRODUCT_INPUT_4X8_BIT(6017, "__opencl_c_integer_dot_product_input_4x8bit"),
    DOT_PRODUCT_INPUT_4X8_BIT_PACKED(6018, "cl_khr_integer_dot_product"),
    DOT_PRODUCT(6019, "cl_khr_integer_dot_product"),
    BIT_INSTRUCTIONS(6025, "cl_khr_extended_bit_ops"),
    GROUP_NON_UNIFORM_ROTATE(6026, "cl_khr_subgroup_rotate"),
    ATOMIC_FLOAT32_ADD(6033, "cl_ext_float_atomics"),
    ATOMIC_FLOAT64_ADD(6034, "__opencl_c_ext_fp64_global_atomic_add"),
    OPT_NONE(6094, ""),
    GROUP_UNIFORM_ARITHMETIC(6400, "cl_khr_work_group_uniform_arithmetic");

    private final int number;
    /** Any one of these names will do. */
    private final String needs;

    SpirvCapability(int number, String needs) {
        this.number = number;
        this.needs = needs;
    }

    static @Nullable SpirvCapability numbered(int number) {
        for (SpirvCapability capability : values()) {
            if (capability.number == number) {
                return capability;
            }
        }
        return null;
    }

    public int number() {
        return number;
    }

    String needs() {
        return needs.replace(" ", " or ");
    }

    public boolean isOffered(Predicate<String> deviceHas) {
        for (String name : needs.split(" ", -1)) {
            if (name.isEmpty() || deviceHas.test(name)) {
                return true;
            }
        }
        return false;
    }
}
