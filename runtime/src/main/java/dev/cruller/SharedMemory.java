package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Svm;
import dev.cruller.runtime.objects.ClContext;
import java.lang.foreign.MemorySegment;

/**
 * Fine-grained shared virtual memory with atomics. Java and kernels see it at the same addresses, so it may hold
 * pointers into itself and into other shared memory. Pass it, or any slice of its segment, for a pointer.
 */
public final class SharedMemory implements AutoCloseable {
    private static final long FLAGS = Cl.CL_MEM_READ_WRITE | Cl.CL_MEM_SVM_FINE_GRAIN_BUFFER | Cl.CL_MEM_SVM_ATOMICS;

    private final Owned<MemorySegment> memory;

    SharedMemory(Context context, long byteSize) {
        ClContext owner = context.unwrap();
        MemorySegment segment = Calls.get(() -> Svm.allocate(owner, FLAGS, byteSize, 0));
        context.sharedMemory().add(segment);
        memory = context.own(new Owned<>(context, "shared memory", Owned.Stage.OBJECTS, segment, () -> {
            context.sharedMemory().remove(segment);
            Svm.free(owner, segment.address());
        }));
    }

    /** The memory. It must not be used after {@link #close}. */
    public MemorySegment segment() {
        return memory.get();
    }

    /** Frees the memory at once. No command that uses it may be queued or running. */
    @Override
    public void close() {
        memory.close();
    }
}
