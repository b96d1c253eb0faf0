package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_MEM_TYPE_DEVICE_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_HOST_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_TYPE_SHARED_INTEL;

import dev.cruller.runtime.api.UnifiedMemory;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.scheduling.ClQueue;
import org.jspecify.annotations.Nullable;

/** Intel's unified shared memory. */
final class UnifiedMemoryCalls {
    private UnifiedMemoryCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clHostMemAllocINTEL -> allocate(call, call.context(), CL_MEM_TYPE_HOST_INTEL, null);
            case clDeviceMemAllocINTEL -> allocate(call, call.context(), CL_MEM_TYPE_DEVICE_INTEL, call.device());
            case clSharedMemAllocINTEL ->
                allocate(call, call.context(), CL_MEM_TYPE_SHARED_INTEL, call.optionalDevice());
            case clMemFreeINTEL -> UnifiedMemory.free(call.context(), call.word(), false);
            case clMemBlockingFreeINTEL -> UnifiedMemory.free(call.context(), call.word(), true);
            case clGetMemAllocInfoINTEL -> call.answer(UnifiedMemory.info(call.context(), call.word(), call.integer()));
            case clSetKernelArgMemPointerINTEL -> UnifiedMemory.setArgument(call.kernel(), call.integer(), call.word());
            default -> enqueue(call, call.queue());
        }
    }

    private static void allocate(Call call, ClContext context, int type, @Nullable ClDevice device) {
        call.returns(UnifiedMemory.allocate(context, type, device, call.properties(), call.word(), call.integer())
                .address());
    }

    private static void enqueue(Call call, ClQueue queue) {
        switch (call.entry()) {
            case clEnqueueMemcpyINTEL -> {
                boolean blocking = call.flag();
                call.enqueue(queue, UnifiedMemory.copy(queue, call.host(), call.host(), call.word()), blocking);
            }
            case clEnqueueMemFillINTEL ->
                call.enqueue(
                        queue, UnifiedMemory.fill(queue, call.host(), call.host(), call.word(), call.word()), false);
            case clEnqueueMigrateMemINTEL ->
                call.enqueue(queue, UnifiedMemory.migrate(queue, call.word(), call.word(), call.word()), false);
            case clEnqueueMemAdviseINTEL -> {
                call.pointer();
                call.word();
                call.enqueue(queue, UnifiedMemory.advise(queue, call.integer()), false);
            }
            default -> throw call.misrouted();
        }
    }
}
