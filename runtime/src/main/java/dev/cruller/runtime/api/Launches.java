package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_NATIVE_KERNEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_NDRANGE_KERNEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_TASK;
import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.ir.KernelParameter;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.Excess;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.Reach;
import dev.cruller.runtime.command.WorkSizes;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.QueueHandle;
import dev.cruller.runtime.objects.ReleasedObjectException;
import dev.cruller.runtime.profile.Capability;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that run kernels. */
public final class Launches {
    private static final long[] ONE = {1};

    private Launches() {}

    /** A launch with the arguments that the kernel has now. Each array is null or has a value for each dimension. */
    public static Command ndRange(
            ClQueue queue,
            ClKernel kernel,
            int dimensions,
            long @Nullable [] offset,
            long @Nullable [] global,
            long @Nullable [] local) {
        return ndRange(queue, LaunchRequest.of(kernel, dimensions, offset, global, local));
    }

    public static Command ndRange(ClQueue queue, LaunchRequest request) {
        return launch(CL_COMMAND_NDRANGE_KERNEL, queue, request);
    }

    /** Checks all of a launch but its arguments. */
    static NdRange range(ClQueue queue, LaunchRequest request) {
        return WorkSizes.check(
                variant(queue, request.kernel()),
                request.dimensions(),
                request.offset(),
                request.global(),
                request.local());
    }

    public static Command task(ClQueue queue, ClKernel kernel) {
        return launch(CL_COMMAND_TASK, queue, LaunchRequest.of(kernel, 1, null, ONE, ONE));
    }

    /** The function may use the bytes of the buffers, which live until it ends. */
    public static Command nativeKernel(ClQueue queue, Runnable function, List<ClMemory> buffers) {
        queue.checkAlive();
        Rules.require(
                queue.context().platform().profile().has(Capability.NATIVE_KERNELS),
                CL_INVALID_OPERATION,
                "the device's profile has no native kernels");
        for (ClMemory buffer : buffers) {
            Rules.buffer(queue, buffer);
        }
        return new Command.HostCall(CL_COMMAND_NATIVE_KERNEL, List.copyOf(buffers), function);
    }

    /** The local size that a launch without one gets (clGetKernelSuggestedLocalWorkSizeKHR). */
    public static Extent suggestedLocalSize(
            ClQueue queue, ClKernel kernel, int dimensions, long @Nullable [] offset, long @Nullable [] global) {
        variant(queue, kernel);
        checkArguments(kernel, kernel.arguments());
        return chosenLocalSize(queue, kernel, dimensions, offset, global);
    }

    /** As {@link #suggestedLocalSize}, for a kernel whose launches bring their own arguments. */
    public static Extent chosenLocalSize(
            ClQueue queue, ClKernel kernel, int dimensions, long @Nullable [] offset, long @Nullable [] global) {
        NdRange range = WorkSizes.check(variant(queue, kernel), dimensions, offset, global, null);
        Rules.require(range.global().product() != 0, CL_INVALID_GLOBAL_WORK_SIZE, "the global size is null or zero");
        return range.local();
    }

    private static Command launch(int type, ClQueue queue, LaunchRequest request) {
        ClKernel kernel = request.kernel();
        ClKernel.Variant variant = variant(queue, kernel);
        List<BoundArgument> arguments = checkArguments(kernel, request.arguments());
        Command.KernelLaunch launch = new Command.KernelLaunch(
                type,
                kernel,
                variant,
                range(queue, request),
                arguments,
                Reach.of(kernel.context(), request.execInfo()),
                kernel.context().deviceQueues().defaultOf(queue.device()) instanceof ClDeviceQueue onDevice
                        ? onDevice.inKernels()
                        : null);
        checkLimits(launch);
        return launch;
    }

    /** Cruller itself could go past most of its own limits, and leaves those to the check {@code limits}. */
    private static void checkLimits(Command.KernelLaunch launch) {
        Profile profile = launch.kernel().context().platform().profile();
        if (launch.kernel().isBuiltIn()) {
            Extent global = launch.range().global();
            Rules.require(
                    global.x() <= profile.get(Limit.IMAGE2D_MAX_WIDTH)
                            && global.y() <= profile.get(Limit.IMAGE2D_MAX_HEIGHT)
                            && global.z() <= 1,
                    CL_INVALID_GLOBAL_WORK_SIZE,
                    "the global size is more than the built-in kernel's CL_KERNEL_GLOBAL_WORK_SIZE");
        }
        int subGroup = launch.variant().subGroupSize();
        boolean canGroup = Integer.bitCount(subGroup) == 1 && subGroup > 0 && subGroup <= Long.SIZE;
        if (canGroup
                && profile.limits().isEmpty()
                && launch.variant().localBytes(launch.arguments()) <= profile.get(Limit.LOCAL_MEM_SIZE)) {
            return;
        }
        for (Excess excess : Excess.of(launch)) {
            if (excess.limit() == Limit.LOCAL_MEM_SIZE
                    || (excess.limit() == Limit.SUB_GROUP_SIZE && !canGroup)
                    || profile.sets(excess.limit())) {
                throw new ClException(CL_OUT_OF_RESOURCES, excess.description());
            }
        }
    }

    private static ClKernel.Variant variant(ClQueue queue, ClKernel kernel) {
        queue.checkAlive();
        kernel.checkAlive();
        Rules.sameContext(queue.context(), kernel);
        ClKernel.Variant variant = kernel.variant(queue.device());
        if (variant == null) {
            throw new ClException(CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for the queue's device");
        }
        return variant;
    }

    private static List<BoundArgument> checkArguments(ClKernel kernel, List<? extends @Nullable BoundArgument> given) {
        List<BoundArgument> arguments = new ArrayList<>(given.size());
        for (int i = 0; i < given.size(); i++) {
            BoundArgument argument = given.get(i);
            if (argument == null) {
                throw KernelArguments.refusal(kernel, i, CL_INVALID_KERNEL_ARGS, "has not been set");
            }
            arguments.add(DeviceAddresses.resolve(kernel.context(), argument));
        }
        checkNotFreed(kernel, given);
        return List.copyOf(arguments);
    }

    static void checkNotFreed(ClKernel kernel, List<? extends @Nullable BoundArgument> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof BoundArgument argument
                    && isStale(kernel.context(), kernel.signature().parameters().get(i), argument)) {
                throw new ReleasedObjectException(
                        CL_INVALID_KERNEL_ARGS,
                        KernelArguments.describe(kernel, i) + " has been freed since it was set",
                        argument.memory());
            }
        }
    }

    private static boolean isStale(ClContext context, KernelParameter parameter, BoundArgument argument) {
        if (parameter.kind() == KernelParameter.Kind.QUEUE) {
            return !context.deviceQueues().isLive(QueueHandle.of(argument.argument()));
        }
        if (argument.memory() instanceof ClMemory memory) {
            return memory.isDestroyed();
        }
        return argument.value() instanceof Argument.Memory pointer
                && !Rules.isNull(pointer.object())
                && !context.svm().isLive(pointer.object());
    }
}
