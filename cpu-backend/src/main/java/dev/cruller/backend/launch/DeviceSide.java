package dev.cruller.backend.launch;

import dev.cruller.ir.Function;
import dev.cruller.ir.KernelSignature;
import org.jspecify.annotations.Nullable;

/**
 * The device queues and events of a family: a kernel that the host launched, and all that descend from it. The launches of a
 * family run one after another, so what a work-item enqueues starts only after all work-items of its launch have ended.
 */
public interface DeviceSide {
    /** The kernel that runs a block. */
    KernelSignature kernelOf(Function block);

    /** Gives the result of the operation. Any thread may call it. */
    long serve(DeviceRequest request);

    /** Null if the program has no block to enqueue. */
    @Nullable
    FamilyHistory history();
}
