package dev.cruller.spirv.read;

import org.jspecify.annotations.Nullable;

/** The decorations that change what a module does. The others are promises and hints. */
public enum Decoration {
    SPEC_ID(1),
    C_PACKED(10),
    BUILT_IN(11),
    RESTRICT(19),
    VOLATILE(21),
    SATURATED_CONVERSION(28),
    PARAMETER_ATTRIBUTE(38),
    ROUNDING_MODE(39),
    FAST_MATH_MODE(40),
    LINKAGE_ATTRIBUTES(41),
    ALIGNMENT(44),

    NO_SIGNED_WRAP(4469);

    private final int number;

    Decoration(int number) {
        this.number = number;
    }

    static @Nullable Decoration numbered(int number) {
        for (Decoration decoration : values()) {
            if (decoration.number == number) {
                return decoration;
            }
        }
        return null;
    }
}
