package dev.cruller.ir;

import java.util.List;

/**
 * What the host sees of a kernel.
 *
 * @param attributes as {@code CL_KERNEL_ATTRIBUTES} gives them
 * @param requiredLocalSize three sizes, or empty
 * @param requiredSubGroupSize zero if any will do
 * @param uniformGroups whether the local size must divide the global size
 * @param isBlock whether only other kernels launch it. It takes what the block captures and then its local memory, and its name
 *     need not be unique.
 */
public record KernelSignature(
        String name,
        Function function,
        List<KernelParameter> parameters,
        String attributes,
        List<Long> requiredLocalSize,
        int requiredSubGroupSize,
        boolean uniformGroups,
        boolean isBlock) {
    /** The kernel that runs an enqueued block. */
    public static KernelSignature ofBlock(Function function, List<KernelParameter> parameters, boolean uniformGroups) {
        return new KernelSignature(function.name(), function, parameters, "", List.of(), 0, uniformGroups, true);
    }

    /** The name for messages. That of a C++ kernel is demangled. */
    public String title() {
        return Demangler.demangle(name);
    }
}
