package dev.cruller.runtime;

import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.options.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The extensions and features of the device: the compiler's, and those that concern only the host. */
public final class Extensions {
    public static final Target ALL = Target.FULL.with(List.of(
            "cl_khr_icd",
            "cl_khr_command_buffer",
            "cl_khr_command_buffer_mutable_dispatch",
            "cl_khr_create_command_queue",
            "cl_khr_device_uuid",
            "cl_khr_extended_versioning",
            "cl_khr_il_program",
            "cl_khr_spirv_extended_debug_info",
            "cl_khr_spirv_linkonce_odr",
            "cl_khr_spirv_no_integer_wrap_decoration",
            "cl_khr_spirv_queries",
            "cl_khr_srgb_image_writes",
            "cl_khr_suggested_local_work_size",
            "cl_ext_buffer_device_address",
            "cl_arm_printf",
            "cl_intel_accelerator",
            "cl_intel_unified_shared_memory",
            "cl_intel_motion_estimation"));

    /** A device that lacks any of these is of OpenCL 3.0. */
    private static final List<String> REQUIRED_BY_3_1 = List.of(
            "cl_khr_device_uuid",
            "cl_khr_extended_bit_ops",
            "cl_khr_integer_dot_product",
            "cl_khr_spirv_queries",
            "cl_khr_subgroup_extended_types",
            "cl_khr_subgroup_rotate",
            "cl_khr_subgroup_shuffle",
            "cl_khr_subgroup_shuffle_relative",
            "cl_khr_suggested_local_work_size");

    /** What OpenCL C 3.0 made optional. */
    private static final List<String> REQUIRED_BY_C_2_0 = List.of(
            "__opencl_c_atomic_order_acq_rel",
            "__opencl_c_atomic_order_seq_cst",
            "__opencl_c_atomic_scope_device",
            "__opencl_c_atomic_scope_all_devices",
            "__opencl_c_device_enqueue",
            "__opencl_c_pipes",
            "__opencl_c_work_group_collective_functions");

    private static final List<String> REQUIRED_BY_C_2_0_WITH_IMAGES =
            List.of("__opencl_c_3d_image_writes", "__opencl_c_read_write_images", "cl_khr_depth_images");

    private Extensions() {}

    /** Whether a target has every feature of OpenCL C 2.0. */
    public static boolean hasAllOf2(Target target) {
        return REQUIRED_BY_C_2_0.stream().allMatch(target::has)
                && (!target.has("__opencl_c_images")
                        || REQUIRED_BY_C_2_0_WITH_IMAGES.stream().allMatch(target::has));
    }

    /** A target of a version, or of the newest one whose requirements it meets. */
    public static Target upTo(Target target, LanguageVersion version) {
        boolean fallsShort =
                version == LanguageVersion.CL_3_1 && !target.extensions().containsAll(REQUIRED_BY_3_1);
        return target.upTo(fallsShort ? LanguageVersion.CL_3_0 : version);
    }

    /** A target less some names and whatever needs them. */
    public static Target hide(Target target, Set<String> hidden) {
        if (hidden.isEmpty()) {
            return target;
        }
        Set<String> names = new HashSet<>(hidden);
        if (hidden.contains("__opencl_c_images")) {
            names.add("cl_khr_srgb_image_writes");
        }
        if (hidden.contains("__opencl_c_images") || hidden.contains("cl_intel_accelerator")) {
            names.add("cl_intel_motion_estimation");
        }

        return target.without(names);
    }
}
