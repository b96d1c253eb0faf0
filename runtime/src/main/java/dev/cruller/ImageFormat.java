package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Images;
import java.util.Arrays;
import java.util.List;

/**
 * How an image stores a pixel. {@link Context#imageFormats} lists those that work.
 *
 * @param order which channels there are, in the order of memory
 * @param type how each channel is stored
 */
public record ImageFormat(Order order, Type type) {
    /** Red, green, blue and alpha in a byte each, which kernels see as 0 to 1. */
    public static final ImageFormat RGBA8 = new ImageFormat(Order.RGBA, Type.UNORM_INT8);

    /** The channel orders of OpenCL, by their names there. */
    public enum Order {
        R(Cl.CL_R),
        A(Cl.CL_A),
        RG(Cl.CL_RG),
        RA(Cl.CL_RA),
        RGB(Cl.CL_RGB),
        RGBA(Cl.CL_RGBA),
        BGRA(Cl.CL_BGRA),
        ARGB(Cl.CL_ARGB),
        ABGR(Cl.CL_ABGR),
        INTENSITY(Cl.CL_INTENSITY),
        LUMINANCE(Cl.CL_LUMINANCE),
        RX(Cl.CL_Rx),
        RGX(Cl.CL_RGx),
        RGBX(Cl.CL_RGBx),
        DEPTH(Cl.CL_DEPTH),
        SRGB(Cl.CL_sRGB),
        SRGBX(Cl.CL_sRGBx),
        SRGBA(Cl.CL_sRGBA),
        SBGRA(Cl.CL_sBGRA),
        NV12(Cl.CL_NV12_INTEL);

        private final int code;

        Order(int code) {
            this.code = code;
        }
    }

    /** The channel data types of OpenCL, by their names there. */
    public enum Type {
        SNORM_INT8(Cl.CL_SNORM_INT8),
        SNORM_INT16(Cl.CL_SNORM_INT16),
        UNORM_INT8(Cl.CL_UNORM_INT8),
        UNORM_INT16(Cl.CL_UNORM_INT16),
        UNORM_SHORT_565(Cl.CL_UNORM_SHORT_565),
        UNORM_SHORT_555(Cl.CL_UNORM_SHORT_555),
        UNORM_INT_101010(Cl.CL_UNORM_INT_101010),
        UNORM_INT_101010_2(Cl.CL_UNORM_INT_101010_2),
        SIGNED_INT8(Cl.CL_SIGNED_INT8),
        SIGNED_INT16(Cl.CL_SIGNED_INT16),
        SIGNED_INT32(Cl.CL_SIGNED_INT32),
        UNSIGNED_INT8(Cl.CL_UNSIGNED_INT8),
        UNSIGNED_INT16(Cl.CL_UNSIGNED_INT16),
        UNSIGNED_INT32(Cl.CL_UNSIGNED_INT32),
        HALF_FLOAT(Cl.CL_HALF_FLOAT),
        FLOAT(Cl.CL_FLOAT);

        private final int code;

        Type(int code) {
            this.code = code;
        }
    }

    static List<ImageFormat> supported(Context context, ImageShape shape, Access... access) {
        List<dev.cruller.runtime.ClImageFormat> offered =
                Calls.get(() -> Images.supportedFormats(context.unwrap(), Access.flags(access), shape.objectType()));
        return Arrays.stream(Order.values())
                .flatMap(order -> Arrays.stream(Type.values()).map(type -> new ImageFormat(order, type)))
                .filter(format -> offered.contains(format.unwrap()))
                .toList();
    }

    /** The size of a pixel. */
    public int pixelBytes() {
        return Calls.get(() -> unwrap().elementSize());
    }

    @Override
    public String toString() {
        return order + " " + type;
    }

    dev.cruller.runtime.ClImageFormat unwrap() {
        return new dev.cruller.runtime.ClImageFormat(order.code, type.code);
    }

    /** Whether kernels see integers and not floats. */
    boolean isInteger() {
        return type.name().contains("SIGNED_INT");
    }
}
