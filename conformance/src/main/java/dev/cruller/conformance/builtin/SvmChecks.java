package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Shared virtual memory. */
final class SvmChecks {
    private static final String FOLLOW = """
            typedef struct { global int *target; } Link;
            kernel void test(global Link *link) { link->target[get_global_id(0)] *= 3; }
            """;

    private SvmChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("commands", SvmChecks::commands),
                new BuiltInCase("free", SvmChecks::free),
                new BuiltInCase("migrate", SvmChecks::migrate),
                new BuiltInCase("coarse-grain-pointers", s -> pointers(s, 0)),
                new BuiltInCase("fine-grain-pointers", s -> pointers(s, Cl.MEM_SVM_FINE_GRAIN_BUFFER)));
    }

    private static MemorySegment allocate(Session s, long flags, long bytes) {
        long capability = flags == 0 ? Cl.DEVICE_SVM_COARSE_GRAIN_BUFFER : Cl.DEVICE_SVM_FINE_GRAIN_BUFFER;
        s.needs(
                s.has("2.0") && (s.deviceInfo(Cl.DEVICE_SVM_CAPABILITIES) & capability) != 0,
                flags == 0 ? "SVM" : "fine-grain SVM");
        long address = s.call("clSVMAlloc", s.context(), Cl.MEM_READ_WRITE | flags, bytes, 0);
        Expect.equal("the misalignment of clSVMAlloc's result", address % 64, 0);
        return CallsByName.at(address, bytes);
    }

    private static MemorySegment copyOut(Session s, MemorySegment shared) {
        MemorySegment host = s.allocate(shared.byteSize());
        s.enqueue("clEnqueueSVMMemcpy", true, host, shared, shared.byteSize());
        return host;
    }

    private static void commands(Session s) {
        MemorySegment shared = allocate(s, 0, 16);
        s.enqueue("clEnqueueSVMMemFill", shared, s.ints(7), 4, 16);
        s.enqueue("clEnqueueSVMMemcpy", false, shared.asSlice(4), s.ints(-1, -2), 8);
        s.enqueue("clEnqueueSVMMap", true, Cl.MAP_READ | Cl.MAP_WRITE, shared, 16);
        Expect.ints("the mapped memory", shared, 7, -1, -2, 7);
        shared.set(JAVA_INT, 12, 9);
        s.enqueue("clEnqueueSVMUnmap", shared);
        Expect.ints("the memory", copyOut(s, shared), 7, -1, -2, 9);
        s.refusesToEnqueue(Cl.MEM_COPY_OVERLAP, "clEnqueueSVMMemcpy", true, shared.asSlice(4), shared, 8);
        Expect.equal("an allocation of no bytes", s.call("clSVMAlloc", s.context(), Cl.MEM_READ_WRITE, 0, 0), 0);
        s.call("clSVMFree", s.context(), shared);
    }

    private static void free(Session s) {
        long address = allocate(s, 0, 16).address();
        MemorySegment seen = s.longs(0);
        RecordingCallback callback = new RecordingCallback(
                arguments -> seen.copyFrom(CallsByName.at(arguments[2], 8)), JAVA_LONG, JAVA_INT, JAVA_LONG, JAVA_LONG);
        s.enqueue("clEnqueueSVMFree", 1, new long[] {address}, callback.function, RecordingCallback.TOKEN);
        s.finish();
        List<Long> arguments = callback.await();
        Expect.equal("the callback's queue", arguments.get(0), s.queue());
        Expect.equal("its number of pointers", arguments.get(1), 1);
        Expect.equal("its user data", arguments.get(3), RecordingCallback.TOKEN);
        Expect.longs("its pointers", seen, address);
        s.enqueue("clEnqueueSVMFree", 1, new long[] {address}, null, null);
    }

    private static void migrate(Session s) {
        MemorySegment shared = allocate(s, 0, 8);
        s.enqueue("clEnqueueSVMMemcpy", true, shared, s.ints(1, 2), 8);
        s.enqueue("clEnqueueSVMMigrateMem", 1, new long[] {shared.address()}, null, 0);
        Expect.ints("the memory", copyOut(s, shared), 1, 2);
        s.call("clSVMFree", s.context(), shared);
    }

    /** A kernel follows a pointer that the host stored. Fine-grain memory needs no command to be seen. */
    private static void pointers(Session s, long flags) {
        MemorySegment link = allocate(s, flags, 8);
        MemorySegment data = allocate(s, flags, 12);
        MemorySegment pointer = s.longs(data.address() + 4);
        if (flags == 0) {
            s.enqueue("clEnqueueSVMMemcpy", true, link, pointer, 8);
            s.enqueue("clEnqueueSVMMemcpy", true, data, s.ints(1, 2, 3), 12);
        } else {
            link.copyFrom(pointer);
            data.copyFrom(s.ints(1, 2, 3));
        }
        long kernel = s.kernel(FOLLOW, "");
        s.call("clSetKernelArgSVMPointer", kernel, 0, link);
        s.call("clSetKernelExecInfo", kernel, Cl.KERNEL_EXEC_INFO_SVM_PTRS, 8, new long[] {data.address()});
        s.launch(kernel, 2);
        s.finish();
        Expect.ints("the data", flags == 0 ? copyOut(s, data) : data, 1, 6, 9);
        s.call("clSVMFree", s.context(), link);
        s.call("clSVMFree", s.context(), data);
    }
}
