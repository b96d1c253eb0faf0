package dev.cruller.runtime.intel;

import static dev.cruller.runtime.Cl.CL_R;
import static dev.cruller.runtime.Cl.CL_UNORM_INT8;

import dev.cruller.frontend.options.Target;
import dev.cruller.ir.build.SourceFile;
import dev.cruller.runtime.ClImageFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** The built-in kernel of {@code cl_intel_motion_estimation}, which is written in OpenCL C. */
public final class MotionEstimation {
    /** The format of both its images. */
    public static final ClImageFormat FORMAT = new ClImageFormat(CL_R, CL_UNORM_INT8);

    static final String EXTENSION = "cl_intel_motion_estimation";

    private static final String KERNEL = "block_motion_estimate_intel";

    private MotionEstimation() {}

    /** The built-in kernels that a target has. */
    public static List<String> kernelNames(Target target) {
        return target.has(EXTENSION) ? List.of(KERNEL) : List.of();
    }

    public static SourceFile source() {
        String file = KERNEL + ".cl";
        try (InputStream input = MotionEstimation.class.getResourceAsStream(file)) {
            return SourceFile.read(file, Objects.requireNonNull(input, file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
