package dev.cruller.frontend.options;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The extensions and optional language features that the device offers. Each is a macro in the source, and gates
 * the types and built-in functions that belong to it.
 *
 * @param extensions names such as {@code cl_khr_fp64}
 * @param features names such as {@code __opencl_c_fp64}
 * @param versions those that a source may be of, oldest first. The last is that of the device.
 */
public record Target(Set<String> extensions, Set<String> features, List<LanguageVersion> versions) {
    /** Everything the compiler knows. A device adds its extensions that concern only the host. */
    public static final Target FULL = new Target(
            ordered(
                    "cl_khr_byte_addressable_store",
                    "cl_khr_fp16",
                    "cl_khr_fp64",
                    "cl_khr_global_int32_base_atomics",
                    "cl_khr_global_int32_extended_atomics",
                    "cl_khr_local_int32_base_atomics",
                    "cl_khr_local_int32_extended_atomics",
                    "cl_khr_int64_base_atomics",
                    "cl_khr_int64_extended_atomics",
                    "cl_khr_3d_image_writes",
                    "cl_khr_depth_images",
                    "cl_khr_image2d_from_buffer",
                    "cl_khr_extended_bit_ops",
                    "cl_khr_integer_dot_product",
                    "cl_khr_kernel_clock",
                    "cl_khr_subgroups",
                    "cl_khr_subgroup_ballot",
                    "cl_khr_subgroup_extended_types",
                    "cl_khr_subgroup_non_uniform_vote",
                    "cl_khr_subgroup_shuffle",
                    "cl_khr_subgroup_shuffle_relative",
                    "cl_khr_subgroup_clustered_reduce",
                    "cl_khr_subgroup_non_uniform_arithmetic",
                    "cl_khr_subgroup_rotate",
                    "cl_khr_work_group_uniform_arithmetic",
                    "cl_ext_float_atomics",
                    "cl_intel_subgroups",
                    "cl_intel_subgroups_char",
                    "cl_intel_subgroups_short",
                    "cl_intel_required_subgroup_size",
                    "cl_intel_planar_yuv"),
            ordered(
                    "__opencl_c_3d_image_writes",
                    "__opencl_c_atomic_order_acq_rel",
                    "__opencl_c_atomic_order_seq_cst",
                    "__opencl_c_atomic_scope_device",
                    "__opencl_c_atomic_scope_all_devices",
                    "__opencl_c_device_enqueue",
                    "__opencl_c_ext_fp32_global_atomic_add",
                    "__opencl_c_ext_fp32_global_atomic_min_max",
                    "__opencl_c_ext_fp32_local_atomic_add",
                    "__opencl_c_ext_fp32_local_atomic_min_max",
                    "__opencl_c_ext_fp64_global_atomic_add",
                    "__opencl_c_ext_fp64_global_atomic_min_max",
                    "__opencl_c_ext_fp64_local_atomic_add",
                    "__opencl_c_ext_fp64_local_atomic_min_max",
                    "__opencl_c_fp64",
                    "__opencl_c_generic_address_space",
                    "__opencl_c_images",
                    "__opencl_c_int64",
                    "__opencl_c_integer_dot_product_input_4x8bit",
                    "__opencl_c_integer_dot_product_input_4x8bit_packed",
                    "__opencl_c_kernel_clock_scope_device",
                    "__opencl_c_kernel_clock_scope_sub_group",
                    "__opencl_c_kernel_clock_scope_work_group",
                    "__opencl_c_pipes",
                    "__opencl_c_program_scope_global_variables",
                    "__opencl_c_read_write_images",
                    "__opencl_c_subgroups",
                    "__opencl_c_work_group_collective_functions"),
            List.of(LanguageVersion.values()));

    /** Pairs of a name and one that cannot be offered without it. A star stands for any ending. */
    private static final String[][] DEPENDANTS = {
        {"cl_khr_command_buffer", "cl_khr_command_buffer_mutable_dispatch"},
        {"cl_khr_fp64", "__opencl_c_fp64"},
        {"__opencl_c_fp64", "cl_khr_fp64"},
        {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
        {"__opencl_c_3d_image_writes", "cl_khr_3d_image_writes"},
        {"__opencl_c_images", "__opencl_c_3d_image_writes"},
        {"__opencl_c_images", "__opencl_c_read_write_images"},
        {"__opencl_c_images", "cl_khr_depth_images"},
        {"__opencl_c_images", "cl_khr_image2d_from_buffer"},
        {"__opencl_c_images", "cl_intel_planar_yuv"},
        {"__opencl_c_generic_address_space", "__opencl_c_pipes"},
        {"__opencl_c_generic_address_space", "__opencl_c_device_enqueue"},
        {"__opencl_c_program_scope_global_variables", "__opencl_c_device_enqueue"},
        {"cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit"},
        {"cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit_packed"},
        {"__opencl_c_integer_dot_product_input_4x8bit_packed", "cl_khr_integer_dot_product"},
        {"__opencl_c_subgroups", "cl_khr_subgroups"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_ballot"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_extended_types"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_non_uniform_vote"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_shuffle"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_shuffle_relative"},
        {"__opencl_c_subgroups", "cl_intel_subgroups"},
        {"__opencl_c_subgroups", "cl_intel_required_subgroup_size"},
        {"cl_intel_subgroups", "cl_intel_subgroups_*"},
        {"cl_khr_kernel_clock", "__opencl_c_kernel_clock_*"},
        {"__opencl_c_subgroups", "__opencl_c_kernel_clock_scope_sub_group"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_clustered_reduce"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_non_uniform_arithmetic"},
        {"__opencl_c_subgroups", "cl_khr_subgroup_rotate"},
        {"__opencl_c_work_group_collective_functions", "cl_khr_work_group_uniform_arithmetic"},
        {"cl_ext_float_atomics", "__opencl_c_ext_fp*"},
        {"cl_khr_fp64", "__opencl_c_ext_fp64_*"},
        {"cl_khr_il_program", "cl_khr_spirv_*"},
    };

    public Target {
        extensions = Collections.unmodifiableSet(new LinkedHashSet<>(extensions));
        features = Collections.unmodifiableSet(new LinkedHashSet<>(features));
    }

    /** Whether an extension or a feature is offered. */
    public boolean has(String name) {
        return extensions.contains(name) || features.contains(name);
    }

    /** This target with further extensions. */
    public Target with(Collection<String> moreExtensions) {
        Set<String> all = new LinkedHashSet<>(extensions);
        all.addAll(moreExtensions);
        return new Target(all, features, versions);
    }

    /** This target on a device of another version. */
    public Target upTo(LanguageVersion version) {
        return new Target(
                extensions,
                features,
                versions.stream().filter(version::isAtLeast).toList());
    }

    /** This target less a version that is older than its own. */
    public Target withoutVersion(LanguageVersion version) {
        return new Target(
                extensions,
                features,
                versions.stream().filter(each -> each != version).toList());
    }

    public LanguageVersion newest() {
        return versions.getLast();
    }

    /** This target less the named extensions and features, and less whatever needs them. */
    public Target without(Collection<String> names) {
        Set<String> hidden = new HashSet<>(names);
        for (boolean grew = true; grew; ) {
            grew = false;
            for (String[] pair : DEPENDANTS) {
                grew |= hidden.contains(pair[0]) && hidden.addAll(matching(pair[1]));
            }
        }
        Set<String> keptExtensions = new LinkedHashSet<>(extensions);
        Set<String> keptFeatures = new LinkedHashSet<>(features);
        keptExtensions.removeAll(hidden);
        keptFeatures.removeAll(hidden);
        return new Target(keptExtensions, keptFeatures, versions);
    }

    private List<String> matching(String name) {
        return !name.endsWith("*")
                ? List.of(name)
                : Stream.concat(extensions.stream(), features.stream())
                        .filter(each -> each.startsWith(name.substring(0, name.length() - 1)))
                        .toList();
    }

    private static Set<String> ordered(String... names) {
        return new LinkedHashSet<>(List.of(names));
    }
}
