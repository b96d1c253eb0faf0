package dev.cruller.runtime.intel;

import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_INTEL;

import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ContextObject;
import java.lang.foreign.MemorySegment;

/** The settings of the motion-estimation kernel. */
public final class ClAccelerator extends ContextObject {
    private final MemorySegment descriptor;

    ClAccelerator(ClContext context, MemorySegment descriptor) {
        super(context);
        this.descriptor = descriptor;
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_ACCELERATOR_INTEL;
    }

    @Override
    public String noun() {
        return "accelerator";
    }

    /** A {@code cl_motion_estimation_desc_intel}, which is also what the kernel gets. */
    public MemorySegment descriptor() {
        return descriptor;
    }
}
