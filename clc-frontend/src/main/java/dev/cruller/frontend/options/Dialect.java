package dev.cruller.frontend.options;

import java.util.Set;

/** The language that one source is written in: all that the stages after option parsing need to know. */
public record Dialect(LanguageVersion version, Target target, Set<Flag> flags) {
    /** What the built-in library is written in. */
    public static final Dialect BUILT_IN = new Dialect(LanguageVersion.CL_3_0, Target.FULL, Set.of());

    /** Whether an extension or an {@code __opencl_c_} feature is offered and exists in this version. */
    public boolean has(String name) {
        if (!target.has(name)) {
            return false;
        }
        return version.isAtLeast(LanguageVersion.CL_2_0)
                || !name.startsWith("__opencl_c_")
                || name.startsWith("__opencl_c_integer_dot_product")
                || name.startsWith("__opencl_c_kernel_clock")
                || name.equals("__opencl_c_images")
                || name.equals("__opencl_c_int64")
                || name.equals("__opencl_c_fp64")
                || name.equals("__opencl_c_3d_image_writes");
    }

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** Whether the local size must divide the global size. */
    public boolean uniformGroups() {
        return !version.isAtLeast(LanguageVersion.CL_2_0) || has(Flag.UNIFORM_WORK_GROUP_SIZE);
    }
}
