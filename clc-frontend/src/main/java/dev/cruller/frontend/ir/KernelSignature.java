package dev.cruller.frontend.ir;

import java.util.List;

/**
 * What the host sees of a kernel.
 *
 * @param attributes as {@code CL_KERNEL_ATTRIBUTES} gives them
 * @param requiredLocalSize three sizes, or empty
 * @param requiredSubGroupSize zero if any will do
 * @param uniformGroups whether the local size must divide the global size
 */
public record KernelSignature(
        String name,
        Function function,
        List<KernelParameter> parameters,
        String attributes,
        List<Long> requiredLocalSize,
        int requiredSubGroupSize,
        boolean uniformGroups) {}
