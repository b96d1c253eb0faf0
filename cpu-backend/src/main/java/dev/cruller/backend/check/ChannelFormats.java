package dev.cruller.backend.check;

import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.DataLayout.Scalar;

/** What the checks must know of the host's {@code CL_*} codes for image formats. */
final class ChannelFormats {
    /** The channel types, in the order of their codes. */
    private enum ChannelType {
        SNORM_INT8(Scalar.FLOAT, 1),
        SNORM_INT16(Scalar.FLOAT, 2),
        UNORM_INT8(Scalar.FLOAT, 1),
        UNORM_INT16(Scalar.FLOAT, 2),
        UNORM_SHORT_565(Scalar.FLOAT, 2),
        UNORM_SHORT_555(Scalar.FLOAT, 2),
        UNORM_INT_101010(Scalar.FLOAT, 4),
        SIGNED_INT8(Scalar.INT, 1),
        SIGNED_INT16(Scalar.INT, 2),
        SIGNED_INT32(Scalar.INT, 4),
        UNSIGNED_INT8(Scalar.UINT, 1),
        UNSIGNED_INT16(Scalar.UINT, 2),
        UNSIGNED_INT32(Scalar.UINT, 4),
        HALF_FLOAT(Scalar.FLOAT, 2),
        FLOAT(Scalar.FLOAT, 4),
        UNORM_INT24(Scalar.FLOAT, 4),
        UNORM_INT_101010_2(Scalar.FLOAT, 4);

        private static final int FIRST_CODE = 0x10D0;
        private static final ChannelType[] ALL = values();

        final Scalar component;

        /** Of one channel, or of all that are packed together. */
        final int size;

        ChannelType(Scalar component, int size) {
            this.component = component;
            this.size = size;
        }

        static ChannelType of(Argument.Image image) {
            return ALL[image.channelType() - FIRST_CODE];
        }

        boolean isPacked() {
            return this == UNORM_SHORT_565
                    || this == UNORM_SHORT_555
                    || this == UNORM_INT_101010
                    || this == UNORM_INT_101010_2;
        }
    }

    private static final int R = 0x10B0;
    private static final int A = 0x10B1;
    private static final int RG = 0x10B2;
    private static final int RA = 0x10B3;
    private static final int INTENSITY = 0x10B8;
    private static final int LUMINANCE = 0x10B9;
    private static final int DEPTH = 0x10BD;
    private static final int NV12_INTEL = 0x410E;

    private ChannelFormats() {}

    static int texelSize(Argument.Image image) {
        ChannelType type = ChannelType.of(image);
        int channels =
                switch (image.channelOrder()) {
                    case R, A, INTENSITY, LUMINANCE, DEPTH, NV12_INTEL -> 1;
                    case RG, RA -> 2;
                    default -> 4;
                };
        return type.isPacked() ? type.size : channels * type.size;
    }

    /** The component type of the functions that are meant for an image. */
    static Scalar component(Argument.Image image) {
        return ChannelType.of(image).component;
    }

    /** The functions for halves take what those for floats do, but for floats themselves. */
    static boolean suits(Argument.Image image, Scalar component) {
        ChannelType type = ChannelType.of(image);
        return component == Scalar.HALF
                ? type.component == Scalar.FLOAT && type != ChannelType.FLOAT
                : component == type.component;
    }

    static String channelType(Argument.Image image) {
        return "CL_" + ChannelType.of(image);
    }
}
