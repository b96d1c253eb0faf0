package dev.cruller.runtime;

import static dev.cruller.runtime.Cl.CL_A;
import static dev.cruller.runtime.Cl.CL_ABGR;
import static dev.cruller.runtime.Cl.CL_ARGB;
import static dev.cruller.runtime.Cl.CL_BGRA;
import static dev.cruller.runtime.Cl.CL_DEPTH;
import static dev.cruller.runtime.Cl.CL_FLOAT;
import static dev.cruller.runtime.Cl.CL_HALF_FLOAT;
import static dev.cruller.runtime.Cl.CL_INTENSITY;
import static dev.cruller.runtime.Cl.CL_LUMINANCE;
import static dev.cruller.runtime.Cl.CL_MEM_KERNEL_READ_AND_WRITE;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D_ARRAY;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;
import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_RA;
import static dev.cruller.runtime.Cl.CL_RG;
import static dev.cruller.runtime.Cl.CL_RGB;
import static dev.cruller.runtime.Cl.CL_RGBA;
import static dev.cruller.runtime.Cl.CL_RGBx;
import static dev.cruller.runtime.Cl.CL_RGx;
import static dev.cruller.runtime.Cl.CL_Rx;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_SIGNED_INT8;
import static dev.cruller.runtime.Cl.CL_SNORM_INT16;
import static dev.cruller.runtime.Cl.CL_SNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT16;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010;
import static dev.cruller.runtime.Cl.CL_UNORM_INT_101010_2;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_555;
import static dev.cruller.runtime.Cl.CL_UNORM_SHORT_565;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT16;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT32;
import static dev.cruller.runtime.Cl.CL_UNSIGNED_INT8;
import static dev.cruller.runtime.Cl.CL_sBGRA;
import static dev.cruller.runtime.Cl.CL_sRGB;
import static dev.cruller.runtime.Cl.CL_sRGBA;
import static dev.cruller.runtime.Cl.CL_sRGBx;

/** A {@code cl_image_format}. */
public record ClImageFormat(int order, int type) {
    /** The bytes of a texel. */
    public int elementSize() {
        return isPacked() ? channelSize() : channelSize() * channels().length();
    }

    /** The components of a colour in the order in which they are stored, with x for padding. Empty if unknown. */
    public String channels() {
        return switch (order) {
            case CL_R, CL_INTENSITY, CL_LUMINANCE, CL_DEPTH, CL_NV12_INTEL -> "r";
            case CL_A -> "a";
            case CL_Rx -> "rx";
            case CL_RG -> "rg";
            case CL_RA -> "ra";
            case CL_RGx -> "rgx";
            case CL_RGB, CL_sRGB -> "rgb";
            case CL_RGBx, CL_sRGBx -> "rgbx";
            case CL_RGBA, CL_sRGBA -> "rgba";
            case CL_BGRA, CL_sBGRA -> "bgra";
            case CL_ARGB -> "argb";
            case CL_ABGR -> "abgr";
            default -> "";
        };
    }

    /** The bytes of a channel, or of a whole packed texel. Zero if the type is unknown. */
    public int channelSize() {
        return switch (type) {
            case CL_SNORM_INT8, CL_UNORM_INT8, CL_SIGNED_INT8, CL_UNSIGNED_INT8 -> 1;
            case CL_SNORM_INT16, CL_UNORM_INT16, CL_SIGNED_INT16, CL_UNSIGNED_INT16, CL_HALF_FLOAT -> 2;
            case CL_UNORM_SHORT_565, CL_UNORM_SHORT_555 -> 2;
            case CL_SIGNED_INT32, CL_UNSIGNED_INT32, CL_FLOAT, CL_UNORM_INT_101010, CL_UNORM_INT_101010_2 -> 4;
            default -> 0;
        };
    }

    public boolean isPacked() {
        return (type >= CL_UNORM_SHORT_565 && type <= CL_UNORM_INT_101010) || type == CL_UNORM_INT_101010_2;
    }

    public boolean isSrgb() {
        return order >= CL_sRGB && order <= CL_sBGRA;
    }

    /** Whether the specification allows this order with this type. */
    public boolean isValid() {
        if (channels().isEmpty() || channelSize() == 0) {
            return false;
        }
        if (isPacked()) {
            return type == CL_UNORM_INT_101010_2 ? order == CL_RGBA : order == CL_RGB || order == CL_RGBx;
        }
        return order != CL_RGB && order != CL_RGBx;
    }

    /** Whether the device has images of this format for a type of image and the kernel access in some flags. */
    public boolean isSupported(int imageType, long flags) {
        if (!isValid()) {
            return false;
        }
        return switch (order) {
            case CL_R, CL_A, CL_RG, CL_RA, CL_RGB, CL_RGBA -> true;
            case CL_BGRA, CL_ARGB, CL_ABGR -> channelSize() == 1;
            case CL_INTENSITY, CL_LUMINANCE -> type < CL_SIGNED_INT8 || type > CL_UNSIGNED_INT32;
            case CL_DEPTH ->
                (type == CL_UNORM_INT16 || type == CL_FLOAT)
                        && (imageType == CL_MEM_OBJECT_IMAGE2D || imageType == CL_MEM_OBJECT_IMAGE2D_ARRAY);
            case CL_sRGBA, CL_sBGRA -> type == CL_UNORM_INT8 && (flags & CL_MEM_KERNEL_READ_AND_WRITE) == 0;
            default -> false;
        };
    }

    @Override
    public String toString() {
        return "(order 0x" + Integer.toHexString(order) + ", type 0x" + Integer.toHexString(type) + ")";
    }
}
