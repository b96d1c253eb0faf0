package dev.cruller.runtime.intel;

import static dev.cruller.runtime.Cl.CL_ACCELERATOR_CONTEXT_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_DESCRIPTOR_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_REFERENCE_COUNT_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_TYPE_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL;
import static dev.cruller.runtime.Cl.CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_TYPE_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_ME_MB_TYPE_16x16_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_MB_TYPE_4x4_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_MB_TYPE_8x8_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SAD_ADJUST_MODE_HAAR_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SAD_ADJUST_MODE_NONE_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SEARCH_PATH_RADIUS_16_12_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SEARCH_PATH_RADIUS_2_2_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SEARCH_PATH_RADIUS_4_4_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SUBPIXEL_MODE_HPEL_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SUBPIXEL_MODE_INTEGER_INTEL;
import static dev.cruller.runtime.Cl.CL_ME_SUBPIXEL_MODE_QPEL_INTEL;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.Info;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The calls of {@code cl_intel_accelerator}. */
public final class Accelerators {
    private static final int DESCRIPTOR_SIZE = 16;

    private Accelerators() {}

    public static ClAccelerator create(ClContext context, int type, long size, MemorySegment descriptor) {
        context.checkAlive();
        context.require("cl_intel_accelerator");
        if (type != CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL) {
            throw new ClException(CL_INVALID_ACCELERATOR_TYPE_INTEL, "the only accelerator is motion estimation");
        }
        if (!context.target().has(MotionEstimation.EXTENSION)) {
            throw new ClException(CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL, "motion estimation is hidden");
        }
        if (size != DESCRIPTOR_SIZE
                || descriptor.byteSize() < size
                || (descriptor.isNative() && descriptor.address() == 0)) {
            throw badDescriptor("the descriptor must be a cl_motion_estimation_desc_intel");
        }
        int[] fields = descriptor.asSlice(0, size).toArray(JAVA_INT_UNALIGNED);
        checkField(
                "block type", fields[0], CL_ME_MB_TYPE_16x16_INTEL, CL_ME_MB_TYPE_8x8_INTEL, CL_ME_MB_TYPE_4x4_INTEL);
        checkField(
                "sub-pixel mode",
                fields[1],
                CL_ME_SUBPIXEL_MODE_INTEGER_INTEL,
                CL_ME_SUBPIXEL_MODE_HPEL_INTEL,
                CL_ME_SUBPIXEL_MODE_QPEL_INTEL);
        checkField("SAD adjustment", fields[2], CL_ME_SAD_ADJUST_MODE_NONE_INTEL, CL_ME_SAD_ADJUST_MODE_HAAR_INTEL);
        checkField(
                "search path",
                fields[3],
                CL_ME_SEARCH_PATH_RADIUS_2_2_INTEL,
                CL_ME_SEARCH_PATH_RADIUS_4_4_INTEL,
                CL_ME_SEARCH_PATH_RADIUS_16_12_INTEL);
        return new ClAccelerator(context, MemorySegment.ofArray(new long[2]).copyFrom(MemorySegment.ofArray(fields)));
    }

    public static Info info(ClAccelerator accelerator, int name) {
        accelerator.checkAlive();
        return switch (name) {
            case CL_ACCELERATOR_DESCRIPTOR_INTEL ->
                new Info.Bytes(accelerator.descriptor().asReadOnly());
            case CL_ACCELERATOR_REFERENCE_COUNT_INTEL -> new Info.Int32(accelerator.referenceCount());
            case CL_ACCELERATOR_CONTEXT_INTEL -> new Info.Handle(accelerator.context());
            case CL_ACCELERATOR_TYPE_INTEL -> new Info.Int32(CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL);
            default -> throw new ClException(CL_INVALID_VALUE, "there is no such query about an accelerator");
        };
    }

    private static void checkField(String name, int value, int... allowed) {
        if (Arrays.stream(allowed).noneMatch(candidate -> candidate == value)) {
            throw badDescriptor(value + " is not a " + name + " of motion estimation");
        }
    }

    private static ClException badDescriptor(String rule) {
        return new ClException(CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL, rule);
    }
}
