package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;

import dev.cruller.frontend.options.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The extensions and features of the device: the compiler's, and those that concern only the host. */
public final class Extensions {
    public static final Target ALL = Target.FULL.with(List.of(
            "cl_khr_icd",
            "cl_khr_create_command_queue",
            "cl_khr_device_uuid",
            "cl_khr_extended_versioning",
            "cl_khr_srgb_image_writes",
            "cl_khr_suggested_local_work_size",
            "cl_arm_printf",
            "cl_intel_accelerator",
            "cl_intel_motion_estimation"));

    private Extensions() {}

    /** A target less some names and whatever needs them. */
    static Target hide(Target target, Set<String> hidden) {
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

    /** Refuses the current call if a context lacks an extension or a feature. */
    public static void require(ClContext context, String name) {
        if (!context.target().has(name)) {
            throw new ClException(
                    CL_INVALID_OPERATION, "this needs " + name + ", which the profile or the setting 'hide' removes");
        }
    }
}
