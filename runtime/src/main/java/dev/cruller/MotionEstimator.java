package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.intel.Accelerators;
import dev.cruller.runtime.intel.ClAccelerator;
import java.lang.foreign.MemorySegment;

/** The accelerator object of {@code cl_intel_motion_estimation}. */
public final class MotionEstimator implements AutoCloseable {
    /** The size of the blocks that each get a motion vector. */
    public enum Block {
        /** 16 by 16 pixels. */
        PIXELS_16(Cl.CL_ME_MB_TYPE_16x16_INTEL),
        /** 8 by 8 pixels. */
        PIXELS_8(Cl.CL_ME_MB_TYPE_8x8_INTEL),
        /** 4 by 4 pixels. */
        PIXELS_4(Cl.CL_ME_MB_TYPE_4x4_INTEL);

        private final int code;

        Block(int code) {
            this.code = code;
        }
    }

    /** How far the search goes. */
    public enum Radius {
        /** 2 pixels in each direction. */
        PIXELS_2(Cl.CL_ME_SEARCH_PATH_RADIUS_2_2_INTEL),
        /** 4 pixels in each direction. */
        PIXELS_4(Cl.CL_ME_SEARCH_PATH_RADIUS_4_4_INTEL),
        /** 16 pixels sideways and 12 up and down. */
        PIXELS_16_BY_12(Cl.CL_ME_SEARCH_PATH_RADIUS_16_12_INTEL);

        private final int code;

        Radius(int code) {
            this.code = code;
        }
    }

    /** How fine the steps of the search are. */
    public enum Precision {
        /** Whole pixels. */
        PIXEL(Cl.CL_ME_SUBPIXEL_MODE_INTEGER_INTEL),
        /** Halves of a pixel. */
        HALF_PIXEL(Cl.CL_ME_SUBPIXEL_MODE_HPEL_INTEL),
        /** Quarters of a pixel. */
        QUARTER_PIXEL(Cl.CL_ME_SUBPIXEL_MODE_QPEL_INTEL);

        private final int code;

        Precision(int code) {
            this.code = code;
        }
    }

    /** What the search makes as small as it can. */
    public enum Cost {
        /** The sum of absolute differences. */
        DIFFERENCES(Cl.CL_ME_SAD_ADJUST_MODE_NONE_INTEL),
        /** That sum after a Haar transform. */
        HAAR(Cl.CL_ME_SAD_ADJUST_MODE_HAAR_INTEL);

        private final int code;

        Cost(int code) {
            this.code = code;
        }
    }

    private final Owned<ClAccelerator> accelerator;

    MotionEstimator(Context context, Block block, Radius radius, Precision precision, Cost cost) {
        MemorySegment descriptor =
                MemorySegment.ofArray(new int[] {block.code, precision.code, cost.code, radius.code});
        accelerator = context.own(
                "motion estimator",
                Calls.get(() -> Accelerators.create(
                        context.unwrap(),
                        Cl.CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL,
                        descriptor.byteSize(),
                        descriptor)));
    }

    /** Frees the accelerator. */
    @Override
    public void close() {
        accelerator.close();
    }

    ClAccelerator unwrap() {
        return accelerator.get();
    }
}
