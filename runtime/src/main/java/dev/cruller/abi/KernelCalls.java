package dev.cruller.abi;

import dev.cruller.backend.launch.Extent;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.api.KernelArguments;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.api.Launches;
import org.jspecify.annotations.Nullable;

/** Kernels, their arguments and their launches. */
final class KernelCalls {
    private static final int MAX_DIMENSIONS = 3;

    private KernelCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clCreateKernel -> call.returns(Kernels.create(call.program(), call.string()));
            case clCloneKernel -> call.returns(Kernels.copy(call.kernel()));
            case clRetainKernel -> call.kernel().retain();
            case clReleaseKernel -> call.kernel().release();
            case clSetKernelArg -> KernelArguments.set(call.kernel(), call.integer(), call.word(), call.host(), call);
            case clSetKernelArgSVMPointer -> KernelArguments.setSvm(call.kernel(), call.integer(), call.word());
            case clSetKernelExecInfo -> Kernels.setExecInfo(call.kernel(), call.integer(), call.word(), call.host());
            case clGetKernelInfo -> call.answer(Kernels.info(call.kernel(), call.integer()));
            case clGetKernelArgInfo -> call.answer(Kernels.argumentInfo(call.kernel(), call.integer(), call.integer()));
            case clGetKernelWorkGroupInfo ->
                call.answer(Kernels.workGroupInfo(call.kernel(), call.optionalDevice(), call.integer()));
            case clGetKernelSubGroupInfo, clGetKernelSubGroupInfoKHR -> subGroupInfo(call);
            case clGetKernelSuggestedLocalWorkSizeKHR -> suggestLocalSize(call);
            case clEnqueueNDRangeKernel -> ndRange(call);
            case clEnqueueTask -> call.enqueued(Launches.task(call.queue(), call.kernel(), call.waits()));
            case clEnqueueNativeKernel -> {
                ClQueue queue = call.queue();
                NativeKernel kernel = new NativeKernel(call);
                call.enqueued(Launches.nativeKernel(queue, kernel, kernel.buffers(), call.waits()));
            }
            default -> throw call.misrouted();
        }
    }

    private static void ndRange(Call call) {
        ClQueue queue = call.queue();
        ClKernel kernel = call.kernel();
        int dimensions = call.integer();
        long[] offset = sizes(call, dimensions);
        long[] global = sizes(call, dimensions);
        long[] local = sizes(call, dimensions);
        call.enqueued(Launches.ndRange(queue, kernel, dimensions, offset, global, local, call.waits()));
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
}
