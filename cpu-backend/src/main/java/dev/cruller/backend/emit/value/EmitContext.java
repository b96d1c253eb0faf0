package dev.cruller.backend.emit.value;

import dev.cruller.backend.lower.LoweredKernel;

/**
 * What all functions share that are emitted for one kind of code of one kernel.
 *
 * @param lanes the work-items that run together; 1 for scalar code
 */
public record EmitContext(LoweredKernel kernel, int lanes, Vectors vectors, FrameAccess frame, Shuffles shuffles) {}
