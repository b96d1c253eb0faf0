package dev.cruller.abi.call;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.abi.host.Callback;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.api.Svm;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.Arena;

/** Shared virtual memory. */
final class SvmCalls {
    private SvmCalls() {}

    static void run(Call call) {
        switch (call.entry()) {
            case clSVMAlloc ->
                call.returns(Svm.allocate(call.context(), call.word(), call.word(), call.integer())
                        .address());
            case clSVMFree -> Svm.free(call.context(), call.word());
            case clEnqueueSVMFree -> free(call);
            case clEnqueueSVMMemcpy -> {
                ClQueue queue = call.queue();
                boolean blocking = call.flag();
                call.enqueue(queue, Svm.copy(queue, call.host(), call.host(), call.word()), blocking);
            }
            case clEnqueueSVMMemFill -> {
                ClQueue queue = call.queue();
                call.enqueue(queue, Svm.fill(queue, call.host(), call.host(), call.word(), call.word()), false);
            }
            case clEnqueueSVMMap -> {
                ClQueue queue = call.queue();
                boolean blocking = call.flag();
                call.enqueue(queue, Svm.map(queue, call.word(), call.word(), call.word()), blocking);
            }
            case clEnqueueSVMUnmap -> {
                ClQueue queue = call.queue();
                call.enqueue(queue, Svm.unmap(queue, call.word()), false);
            }
            case clEnqueueSVMMigrateMem -> migrate(call);
            default -> throw call.misrouted();
        }
    }

    private static void free(Call call) {
        ClQueue queue = call.queue();
        int count = call.count();
        long list = call.word();
        Call.require((count == 0) == (list == 0), "num_svm_pointers must be 0 exactly when svm_pointers is NULL");
        long[] addresses = HostMemory.readLongs(list, count);
        Callback callback = new Callback(call.word(), call.word());
        Runnable freeInHost = () -> {
            try (Arena arena = Arena.ofConfined()) {
                callback.call(
                        queue.handle(),
                        count,
                        arena.allocateFrom(JAVA_LONG, addresses).address());
            }
        };
        call.enqueue(queue, Svm.freeLater(queue, addresses, callback.function() == 0 ? null : freeInHost), false);
    }

    private static void migrate(Call call) {
        ClQueue queue = call.queue();
        int count = call.count();
        Call.require(count > 0, "num_svm_pointers is 0");
        long[] addresses = HostMemory.readLongs(call.pointer(), count);
        long sizes = call.word();
        call.enqueue(
                queue,
                Svm.migrate(queue, addresses, sizes == 0 ? null : HostMemory.readLongs(sizes, count), call.word()),
                false);
    }
}
