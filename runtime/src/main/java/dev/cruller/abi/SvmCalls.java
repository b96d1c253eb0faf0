package dev.cruller.abi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.runtime.ClQueue;
import dev.cruller.runtime.api.Svm;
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
            case clEnqueueSVMMemcpy ->
                call.enqueued(Svm.copy(call.queue(), call.flag(), call.host(), call.host(), call.word(), call.waits()));
            case clEnqueueSVMMemFill ->
                call.enqueued(Svm.fill(call.queue(), call.host(), call.host(), call.word(), call.word(), call.waits()));
            case clEnqueueSVMMap ->
                call.enqueued(Svm.map(call.queue(), call.flag(), call.word(), call.word(), call.word(), call.waits()));
            case clEnqueueSVMUnmap -> call.enqueued(Svm.unmap(call.queue(), call.word(), call.waits()));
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
        call.enqueued(Svm.enqueueFree(queue, addresses, callback.function() == 0 ? null : freeInHost, call.waits()));
    }

    private static void migrate(Call call) {
        ClQueue queue = call.queue();
        int count = call.count();
        Call.require(count > 0, "num_svm_pointers is 0");
        long[] addresses = HostMemory.readLongs(call.pointer(), count);
        long sizes = call.word();
        call.enqueued(Svm.migrate(
                queue, addresses, sizes == 0 ? null : HostMemory.readLongs(sizes, count), call.word(), call.waits()));
    }
}
