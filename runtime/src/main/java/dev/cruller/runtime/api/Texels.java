package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_DEPTH;
import static dev.cruller.runtime.Cl.CL_HALF_FLOAT;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT8;
import static dev.cruller.runtime.Cl.CL_SNORM_INT16;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT16;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_555;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_565;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT8;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.cruller.runtime.ClImageFormat;
import java.lang.foreign.MemorySegment;

/** Converts a fill colour to a texel, by the rules of {@code write_image*}. */
final class Texels {
    private Texels() {}

    /** The bytes of a fill colour: a depth is one float, and the rest have four components. */
    static int colorSize(ClImageFormat format) {
        return format.order() == CL_DEPTH ? 4 : 16;
    }

    static byte[] encode(ClImageFormat format, MemorySegment color) {
        byte[] texel = new byte[format.elementSize()];
        if (format.isPacked()) {
            put(texel, 0, texel.length, pack(format.type(), color));
            return texel;
        }
        String channels = format.channels();
        int size = format.channelSize();
        for (int i = 0; i < channels.length(); i++) {
            int component = "rgba".indexOf(channels.charAt(i));
            int bits = color.getAtIndex(JAVA_INT_UNALIGNED, component);
            if (format.isSrgb() && component < 3) {
                bits = Float.floatToRawIntBits(toSrgb(Float.intBitsToFloat(bits)));
            }
            put(texel, i * size, size, convert(format.type(), bits));
        }
        return texel;
    }

    private static int convert(int type, int bits) {
        float value = Float.intBitsToFloat(bits);
        return switch (type) {
            case CL_UNORM_INT8 -> normalized(value, 0, 255);
            case CL_UNORM_INT16 -> normalized(value, 0, 65535);
            case CL_SNORM_INT8 -> normalized(value, -128, 127);
            case CL_SNORM_INT16 -> normalized(value, -32768, 32767);
            case CL_SIGNED_INT8 -> Math.clamp(bits, -128, 127);
            case CL_SIGNED_INT16 -> Math.clamp(bits, -32768, 32767);
            case CL_UNSIGNED_INT8 -> Math.clamp(Integer.toUnsignedLong(bits), 0, 255);
            case CL_UNSIGNED_INT16 -> Math.clamp(Integer.toUnsignedLong(bits), 0, 65535);
            case CL_HALF_FLOAT -> Float.floatToFloat16(value);
            default -> bits;
        };
    }

    private static int pack(int type, MemorySegment color) {
        int[] widths =
                switch (type) {
                    case CL_UNORM_SHORT_565 -> new int[] {5, 6, 5};
                    case CL_UNORM_SHORT_555 -> new int[] {5, 5, 5};
                    case CL_UNORM_INT_101010 -> new int[] {10, 10, 10};
                    default -> new int[] {10, 10, 10, 2};
                };
        int bits = 0;
        for (int i = 0; i < widths.length; i++) {
            float component = color.getAtIndex(JAVA_FLOAT_UNALIGNED, i);
            bits = (bits << widths[i]) | normalized(component, 0, (1 << widths[i]) - 1);
        }
        return bits;
    }

    private static int normalized(float value, int least, int most) {
        return Math.clamp((long) Math.rint(value * most), least, most);
    }

    private static float toSrgb(float linear) {
        return (float) (linear < 0.0031308 ? 12.92 * linear : 1.055 * StrictMath.pow(linear, 1 / 2.4) - 0.055);
    }

    private static void put(byte[] texel, int offset, int size, int bits) {
        for (int i = 0; i < size; i++) {
            texel[offset + i] = (byte) (bits >> (8 * i));
        }
    }
}
