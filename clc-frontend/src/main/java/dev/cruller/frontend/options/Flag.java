package dev.cruller.frontend.options;

import org.jspecify.annotations.Nullable;

/** A build option that takes no value. */
public enum Flag {
    SINGLE_PRECISION_CONSTANT("-cl-single-precision-constant", false),
    DENORMS_ARE_ZERO("-cl-denorms-are-zero", true),
    CORRECTLY_ROUNDED_DIVIDE_SQRT("-cl-fp32-correctly-rounded-divide-sqrt", false),
    OPT_DISABLE("-cl-opt-disable", false),
    STRICT_ALIASING("-cl-strict-aliasing", false),
    UNIFORM_WORK_GROUP_SIZE("-cl-uniform-work-group-size", false),
    NO_SUBGROUP_IFP("-cl-no-subgroup-ifp", true),
    MAD_ENABLE("-cl-mad-enable", false),
    NO_SIGNED_ZEROS("-cl-no-signed-zeros", true),
    UNSAFE_MATH_OPTIMIZATIONS("-cl-unsafe-math-optimizations", true),
    FINITE_MATH_ONLY("-cl-finite-math-only", true),
    FAST_RELAXED_MATH("-cl-fast-relaxed-math", true),
    KERNEL_ARG_INFO("-cl-kernel-arg-info", false),
    DEBUG("-g", false),
    NO_WARNINGS("-w", false),
    WARNINGS_AS_ERRORS("-Werror", false);

    private final String spelling;
    private final boolean appliesToLink;

    Flag(String spelling, boolean appliesToLink) {
        this.spelling = spelling;
        this.appliesToLink = appliesToLink;
    }

    boolean appliesToLink() {
        return appliesToLink;
    }

    static @Nullable Flag spelled(String word) {
        // The specification long gave the link option this second spelling.
        if (word.equals("-cl-no-signed-zeroes")) {
            return NO_SIGNED_ZEROS;
        }
        for (Flag flag : values()) {
            if (flag.spelling.equals(word)) {
                return flag;
            }
        }
        return null;
    }
}
