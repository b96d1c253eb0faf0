package dev.cruller.frontend.options;

/** A version of OpenCL C. */
public enum LanguageVersion {
    CL_1_0(1, 0),
    CL_1_1(1, 1),
    CL_1_2(1, 2),
    CL_2_0(2, 0),
    CL_3_0(3, 0),
    CL_3_1(3, 1);

    private final int major;
    private final int minor;

    LanguageVersion(int major, int minor) {
        this.major = major;
        this.minor = minor;
    }

    /** As {@code __OPENCL_C_VERSION__} gives it, such as 120. */
    public int number() {
        return major * 100 + minor * 10;
    }

    public boolean isAtLeast(LanguageVersion other) {
        return number() >= other.number();
    }

    /** As {@code -cl-std} takes it, such as {@code CL1.2}. */
    public String optionValue() {
        return "CL" + digits();
    }

    /** Such as {@code 1.2}. */
    public String digits() {
        return major + "." + minor;
    }
}
