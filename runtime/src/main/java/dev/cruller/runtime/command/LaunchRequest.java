package dev.cruller.runtime.command;

import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;

import dev.cruller.backend.launch.Argument;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ExecInfo;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A launch as the host asked for it, which a command buffer keeps so that it can be changed. Each array is null or has a
 * value for each dimension.
 *
 * @param arguments null for each parameter that has not been set
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes the sizes.
public record LaunchRequest(
        ClKernel kernel,
        List<? extends @Nullable BoundArgument> arguments,
        ExecInfo execInfo,
        int dimensions,
        long @Nullable [] offset,
        long @Nullable [] global,
        long @Nullable [] local) {

    /** With all that the kernel has been given by now. */
    public static LaunchRequest of(
            ClKernel kernel,
            int dimensions,
            long @Nullable [] offset,
            long @Nullable [] global,
            long @Nullable [] local) {
        return new LaunchRequest(kernel, kernel.arguments(), kernel.execInfo(), dimensions, offset, global, local);
    }

    public LaunchRequest withArguments(List<BoundArgument> others) {
        return new LaunchRequest(kernel, others, execInfo, dimensions, offset, global, local);
    }

    public boolean hasAllArguments() {
        return arguments.stream().allMatch(Objects::nonNull);
    }

    /** Whether it names memory by address or may use a device queue, so that its meaning changes as those come and go. */
    public boolean isChangeable() {
        return kernel.code().mayEnqueue()
                || !execInfo.get(CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT).isEmpty()
                || arguments.stream()
                        .anyMatch(argument -> argument != null
                                && argument.value() instanceof Argument.Memory pointer
                                && !pointer.equals(Argument.Memory.NULL));
    }
}
