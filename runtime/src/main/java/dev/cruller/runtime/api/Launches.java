package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_NATIVE_KERNEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_NDRANGE_KERNEL;
import static dev.cruller.runtime.Cl.CL_COMMAND_TASK;
import static dev.cruller.runtime.Cl.CL_INVALID_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_ARGS;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;

import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.Binding;
import dev.cruller.runtime.ClContext;
import dev.cruller.runtime.ClEvent;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClMemory;
import dev.cruller.runtime.ClObject;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Injection;
import dev.cruller.runtime.KernelRun;
import dev.cruller.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that run kernels. */
public final class Launches {
    private static final long[] ONE = {1};

    private Launches() {}

    /** Each array is null or has a value for each dimension. */
    public static ClEvent ndRange(
            ClQueue queue,
            ClKernel kernel,
            int dimensions,
            long @Nullable [] offset,
            long @Nullable [] global,
            long @Nullable [] local,
            List<ClEvent> waits) {
        return launch(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, dimensions, offset, global, local, waits);
    }

    public static ClEvent task(ClQueue queue, ClKernel kernel, List<ClEvent> waits) {
        return launch(CL_COMMAND_TASK, queue, kernel, 1, null, ONE, ONE, waits);
    }

    /** The function may use the bytes of the buffers, which live until it ends. */
    public static ClEvent nativeKernel(ClQueue queue, Runnable function, List<ClMemory> buffers, List<ClEvent> waits) {
        queue.checkAlive();
        for (ClMemory buffer : buffers) {
            Checks.buffer(queue, buffer);
        }
        return Checks.enqueue(
                queue, CL_COMMAND_NATIVE_KERNEL, false, List.copyOf(buffers), waits, event -> function.run());
    }

    /** The local size that a launch without one gets (clGetKernelSuggestedLocalWorkSizeKHR). */
    public static Extent suggestedLocalSize(
            ClQueue queue, ClKernel kernel, int dimensions, long @Nullable [] offset, long @Nullable [] global) {
        ClKernel.Variant variant = variant(queue, kernel);
        checkBindings(kernel, kernel.bindings());
        NdRange range = WorkSizes.check(variant, dimensions, offset, global, null);
        Checks.require(range.global().product() != 0, CL_INVALID_GLOBAL_WORK_SIZE, "the global size is null or zero");
        return range.local();
    }

    private static ClEvent launch(
            int type,
            ClQueue queue,
            ClKernel kernel,
            int dimensions,
            long @Nullable [] offset,
            long @Nullable [] global,
            long @Nullable [] local,
            List<ClEvent> waits) {
        ClKernel.Variant variant = variant(queue, kernel);
        @Nullable Binding[] snapshot = kernel.bindings();
        List<Binding> bindings = checkBindings(kernel, snapshot);
        NdRange range = WorkSizes.check(variant, dimensions, offset, global, local);
        LaunchLimits.check(kernel, variant, snapshot, bindings);
        List<ClObject> uses = new ArrayList<>(bindings.size() + 1);
        uses.add(kernel);
        for (Binding binding : bindings) {
            if (binding.memory() != null) {
                uses.add(binding.memory());
            }
        }
        Work work = range.global().product() == 0
                ? Work.NOTHING
                : new KernelRun(kernel, variant, queue.device(), range, bindings);
        Checks.waitList(queue, waits);
        queue.context().platform().injector().refuseIfDue(Injection.Step.LAUNCH, CL_OUT_OF_RESOURCES);
        return queue.enqueue(type, false, uses, waits, work);
    }

    private static ClKernel.Variant variant(ClQueue queue, ClKernel kernel) {
        queue.checkAlive();
        kernel.checkAlive();
        Checks.sameContext(queue.context(), kernel);
        ClKernel.Variant variant = kernel.variant(queue.device());
        if (variant == null) {
            throw new ClException(CL_INVALID_PROGRAM_EXECUTABLE, "the kernel was not built for the queue's device");
        }
        return variant;
    }

    private static List<Binding> checkBindings(ClKernel kernel, @Nullable Binding[] snapshot) {
        List<Binding> bindings = new ArrayList<>(snapshot.length);
        for (int i = 0; i < snapshot.length; i++) {
            Binding binding = snapshot[i];
            if (binding == null) {
                throw KernelArguments.refusal(kernel, i, CL_INVALID_KERNEL_ARGS, "has not been set");
            }
            if (isStale(kernel.context(), binding)) {
                throw KernelArguments.refusal(kernel, i, CL_INVALID_KERNEL_ARGS, "has been freed since it was set")
                        .using(binding.memory());
            }
            bindings.add(binding);
        }
        return bindings;
    }

    private static boolean isStale(ClContext context, Binding binding) {
        if (binding.value() instanceof Argument.Memory pointer && !Checks.isNull(pointer.object())) {
            MemorySegment allocation = context.svm().find(pointer.object().address());
            return allocation == null
                    || allocation.byteSize() != pointer.object().byteSize();
        }
        return binding.memory() != null && binding.memory().isDestroyed();
    }
}
