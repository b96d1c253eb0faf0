package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import org.jspecify.annotations.Nullable;

/** A call of an image function, with the rules that hold wherever it reads or writes. */
public record ImageCall(Detail.ImageUse use, boolean hasIntegerCoordinates) {
    private static final int NORMALIZED = 1;
    private static final int ADDRESSING = 0xe;
    private static final int CLAMP = 4;
    private static final int LINEAR = 0x20;

    /** A write, or a read without a sampler, has one of zero. */
    static boolean hasSampler(int sampler) {
        return sampler != 0;
    }

    public static boolean isNormalized(int sampler) {
        return (sampler & NORMALIZED) != 0;
    }

    static boolean isLinear(int sampler) {
        return (sampler & LINEAR) != 0;
    }

    /** Whether the sampler says what lies outside the image. */
    public static boolean handlesOutside(int sampler) {
        return (sampler & ADDRESSING) != 0;
    }

    /** Whether it is undefined with this image and sampler, whatever the coordinates. */
    public boolean isMisuse(Argument.Image image, int sampler) {
        return !ChannelFormats.suits(image, use.component()) || forbidden(sampler) != null;
    }

    /** Why the sampler is not allowed, as the end of a sentence; null if it is. */
    @Nullable
    String forbidden(int sampler) {
        if (isLinear(sampler)
                && (use.component() == DataLayout.Scalar.INT || use.component() == DataLayout.Scalar.UINT)) {
            return "CLK_FILTER_LINEAR, but integers cannot be filtered";
        }
        if (hasIntegerCoordinates && isLinear(sampler)) {
            return "CLK_FILTER_LINEAR, but integer coordinates need CLK_FILTER_NEAREST";
        }
        if (hasIntegerCoordinates && isNormalized(sampler)) {
            return "CLK_NORMALIZED_COORDS_TRUE, but integer coordinates cannot be normalized";
        }
        boolean repeats = (sampler & ADDRESSING) > CLAMP;
        return repeats && !isNormalized(sampler)
                ? "an addressing mode that repeats, which needs normalized float coordinates"
                : null;
    }

    /** The name of the function, or of its sibling for another type. */
    String function(DataLayout.Scalar component) {
        return (use.writes() ? "write_image" : "read_image")
                + switch (component) {
                    case HALF -> "h";
                    case INT -> "i";
                    case UINT -> "ui";
                    default -> "f";
                };
    }
}
