package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code cl_intel_unified_shared_memory}. */
final class UnifiedMemoryChecks {
    private static final String FOLLOW = """
            typedef struct { global int *target; } Link;
            kernel void test(global Link *link) { atomic_add(link->target + get_global_id(0) % 2, 10); }
            """;

    private enum Kind {
        HOST(
                Cl.DEVICE_HOST_MEM_CAPABILITIES_INTEL,
                Cl.MEM_TYPE_HOST_INTEL,
                Cl.KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL),
        DEVICE(
                Cl.DEVICE_DEVICE_MEM_CAPABILITIES_INTEL,
                Cl.MEM_TYPE_DEVICE_INTEL,
                Cl.KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL),
        SHARED(
                Cl.DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL,
                Cl.MEM_TYPE_SHARED_INTEL,
                Cl.KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL);

        private final int capabilities;
        private final int type;
        private final int indirectAccess;

        Kind(int capabilities, int type, int indirectAccess) {
            this.indirectAccess = indirectAccess;
            this.capabilities = capabilities;
            this.type = type;
        }
    }

    private UnifiedMemoryChecks() {}

    static List<BuiltInCase> all() {
        List<BuiltInCase> checks = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            String name = kind.name().toLowerCase(Locale.ROOT);
            checks.add(new BuiltInCase(name + "-allocations", s -> allocations(s, kind)));
            checks.add(new BuiltInCase(name + "-commands", s -> commands(s, kind)));
        }
        return checks;
    }

    private static CallsByName.Reply attempt(Session s, Kind kind, long bytes, int alignment) {
        s.needs("cl_intel_unified_shared_memory");
        s.needs(s.deviceInfo(kind.capabilities) != 0, "that kind of allocation");
        return switch (kind) {
            case HOST -> s.attempt("clHostMemAllocINTEL", s.context(), null, bytes, alignment);
            case DEVICE -> s.attempt("clDeviceMemAllocINTEL", s.context(), s.device, null, bytes, alignment);
            case SHARED -> s.attempt("clSharedMemAllocINTEL", s.context(), s.device, null, bytes, alignment);
        };
    }

    private static MemorySegment allocate(Session s, Kind kind, long bytes) {
        return CallsByName.at(attempt(s, kind, bytes, 0).value(), bytes);
    }

    private static long info(Session s, long address, int name) {
        return s.number("clGetMemAllocInfoINTEL", s.context(), address, name);
    }

    private static void allocations(Session s, Kind kind) {
        long address = attempt(s, kind, 100, 64).value();
        Expect.that(address != 0 && address % 64 == 0, "the allocation is missing or misaligned");
        Expect.equal("the type", info(s, address + 99, Cl.MEM_ALLOC_TYPE_INTEL), kind.type);
        Expect.equal("the base", info(s, address + 99, Cl.MEM_ALLOC_BASE_PTR_INTEL), address);
        Expect.equal("the size", info(s, address, Cl.MEM_ALLOC_SIZE_INTEL), 100);
        Expect.equal("the device", info(s, address, Cl.MEM_ALLOC_DEVICE_INTEL), kind == Kind.HOST ? 0 : s.device);
        Expect.equal(
                "the type of other memory",
                info(s, s.ints(0).address(), Cl.MEM_ALLOC_TYPE_INTEL),
                Cl.MEM_TYPE_UNKNOWN_INTEL);
        Expect.equal("the error for no bytes", attempt(s, kind, 0, 0).error(), Cl.INVALID_BUFFER_SIZE);
        Expect.equal("the error for an odd alignment", attempt(s, kind, 100, 24).error(), Cl.INVALID_VALUE);
        s.call("clMemFreeINTEL", s.context(), address);
    }

    /** A kernel follows a pointer that a copy stored. */
    private static void commands(Session s, Kind kind) {
        MemorySegment link = allocate(s, kind, 8);
        MemorySegment data = allocate(s, kind, 16);
        s.enqueue("clEnqueueMemFillINTEL", data, s.ints(7), 4, 16);
        s.enqueue("clEnqueueMemcpyINTEL", false, data.asSlice(8), s.ints(-1), 4);
        s.enqueue("clEnqueueMemcpyINTEL", false, link, s.longs(data.address() + 4), 8);
        if (kind == Kind.SHARED) {
            s.enqueue("clEnqueueMigrateMemINTEL", data, 16, Cl.MIGRATE_MEM_OBJECT_HOST);
            int advised = s.attempt("clEnqueueMemAdviseINTEL", s.queue(), data, 16, 0, 0, null, null)
                    .error();
            Expect.that(
                    advised == Cl.SUCCESS || advised == Cl.INVALID_VALUE,
                    "advice must be taken, or refused as a value");
        }
        long kernel = s.kernel(FOLLOW, "");
        s.call("clSetKernelArgMemPointerINTEL", kernel, 0, link);
        s.call("clSetKernelExecInfo", kernel, Cl.KERNEL_EXEC_INFO_USM_PTRS_INTEL, 8, new long[] {data.address()});
        s.call("clSetKernelExecInfo", kernel, kind.indirectAccess, 4, s.ints(1));
        s.launch(kernel, 3);
        MemorySegment copy = s.allocate(16);
        s.enqueue("clEnqueueMemcpyINTEL", true, copy, data, 16);
        Expect.ints("the memory", copy, 7, 27, 9, 7);
        if (kind != Kind.DEVICE) {
            Expect.equal("what the host sees", data.get(JAVA_INT, 4), 27);
        }
        s.refusesToEnqueue(Cl.MEM_COPY_OVERLAP, "clEnqueueMemcpyINTEL", true, data.asSlice(4), data, 8);
        s.call("clMemBlockingFreeINTEL", s.context(), link);
        s.call("clMemBlockingFreeINTEL", s.context(), data);
    }
}
