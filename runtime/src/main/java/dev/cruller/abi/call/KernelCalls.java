package dev.cruller.abi.call;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.api.DeviceAddresses;
import dev.cruller.runtime.api.KernelArguments;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Launches;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Kernels, their arguments and their launches. */
final class KernelCalls {
    private static final int MAX_DIMENSIONS = 3;

    private static final AtomicBoolean HAS_KERNEL = new AtomicBoolean();

    private KernelCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateKernel -> call.returns(anticipatedIfFirst(Kernels.create(call.program(), call.string())));
            case clCloneKernel -> call.returns(Kernels.copy(call.kernel()));
            case clRetainKernel -> call.kernel().retain();
            case clReleaseKernel -> call.kernel().release();
            case clSetKernelArg -> KernelArguments.set(call.kernel(), call.integer(), call.word(), call.host(), call);
            case clSetKernelArgSVMPointer -> KernelArguments.setSvm(call.kernel(), call.integer(), call.word());
            case clSetKernelArgDevicePointerEXT ->
                DeviceAddresses.setArgument(call.kernel(), call.integer(), call.word());
            case clSetKernelExecInfo -> Kernels.setExecInfo(call.kernel(), call.integer(), call.word(), call.host());
            case clGetKernelInfo -> call.answer(Kernels.info(call.kernel(), call.integer()));
            case clGetKernelArgInfo -> call.answer(Kernels.argumentInfo(call.kernel(), call.integer(), call.integer()));
            case clGetKernelWorkGroupInfo ->
                call.answer(Kernels.workGroupInfo(call.kernel(), call.optionalDevice(), call.integer()));
            case clGetKernelSubGroupInfo, clGetKernelSubGroupInfoKHR -> subGroupInfo(call);
            case clGetKernelSuggestedLocalWorkSize, clGetKernelSuggestedLocalWorkSizeKHR -> suggestLocalSize(call);
            case clEnqueueNDRangeKernel -> ndRange(call);
            case clEnqueueTask -> {
                ClQueue queue = call.queue();
                call.enqueue(queue, Launches.task(queue, call.kernel()), false);
            }
            case clEnqueueNativeKernel -> {
                ClQueue queue = call.queue();
                NativeKernel kernel = new NativeKernel(call);
                call.enqueue(queue, Launches.nativeKernel(queue, kernel, kernel.buffers()), false);
            }
            default -> throw call.misrouted();
        }
    }

    private static void ndRange(Call call) {
        ClQueue queue = call.queue();
        call.enqueue(queue, Launches.ndRange(queue, request(call)), false);
    }

    /** Takes a kernel and the four arguments of its range. */
    static LaunchRequest request(Call call) {
        ClKernel kernel = call.kernel();
        int dimensions = call.integer();
        return LaunchRequest.of(
                kernel, dimensions, sizes(call, dimensions), sizes(call, dimensions), sizes(call, dimensions));
    }

    private static void suggestLocalSize(Call call) {
        ClQueue queue = call.queue();
        ClKernel kernel = call.kernel();
        int dimensions = call.integer();
        Extent local = Launches.suggestedLocalSize(
                queue, kernel, dimensions, sizes(call, dimensions), sizes(call, dimensions));
        long target = call.pointer();
        for (int i = 0; i < dimensions; i++) {
            HostMemory.writeLong(target + (long) Long.BYTES * i, local.get(i));
        }
    }

    /** Reads nothing if the number of dimensions is bad, which the runtime then reports. */
    private static long @Nullable [] sizes(Call call, int dimensions) {
        long address = call.word();
        return address == 0 || dimensions < 1 || dimensions > MAX_DIMENSIONS
                ? null
                : HostMemory.readLongs(address, dimensions);
    }

    /** Input that is not one to three sizes counts as none, which the queries that need some refuse. */
    private static void subGroupInfo(Call call) {
        ClKernel kernel = call.kernel();
        ClDevice device = call.optionalDevice();
        int name = call.integer();
        long inputSize = call.word();
        long input = call.word();
        boolean usable =
                input != 0 && inputSize > 0 && inputSize <= MAX_DIMENSIONS * Long.BYTES && inputSize % Long.BYTES == 0;
        long[] sizes = HostMemory.readLongs(input, usable ? (int) (inputSize / Long.BYTES) : 0);
        long capacity = call.word();
        Info info = Kernels.subGroupInfo(kernel, device, name, sizes, capacity);
        Answers.write(call.dispatcher().handles(), info, capacity, call.word(), call.word());
    }

    /** The back end is slow the first time that it runs, so it starts while the host still prepares its data. */
    private static ClKernel anticipatedIfFirst(ClKernel kernel) {
        if (!HAS_KERNEL.getAndSet(true) && kernel.context().settings().checks().isIdle()) {
            var _ = kernel.code().anticipate();
        }
        return kernel;
    }
}
