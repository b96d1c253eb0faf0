package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Extensions that bring functions of their own: command buffers and device addresses. */
final class ExtensionChecks {
    private static final String ADD = "kernel void test(global int *a) { a[get_global_id(0)] += 2; }";
    private static final int COMMAND_BUFFER_FLAGS = 0x1293;
    private static final int COMMAND_BUFFER_MUTABLE = 1 << 1;
    private static final int DEVICE_MUTABLE_DISPATCH_CAPABILITIES = 0x12B0;
    private static final int MUTABLE_DISPATCH_GLOBAL_SIZE = 1 << 1;
    private static final int MEM_DEVICE_PRIVATE_ADDRESS = 0x5000;
    private static final int MEM_DEVICE_ADDRESS = 0x5001;
    private static final int KERNEL_EXEC_INFO_DEVICE_PTRS = 0x5002;

    private ExtensionChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("command-buffer", ExtensionChecks::commandBuffer),
                new BuiltInCase("mutable-dispatch", ExtensionChecks::mutableDispatch),
                new BuiltInCase("device-address", ExtensionChecks::deviceAddress));
    }

    /** Earlier revisions of these extensions give their functions other parameters. */
    private static void needsRevision(Session s, String extension, int major, int minor, int patch) {
        s.needs("3.0");
        s.needs(
                s.extensionVersion(extension) >= (major << 22 | minor << 12 | patch),
                "%s %d.%d.%d".formatted(extension, major, minor, patch));
    }

    private static long adder(Session s, long buffer) {
        long kernel = s.kernel(ADD, "");
        s.bind(kernel, buffer);
        return kernel;
    }

    private static void commandBuffer(Session s) {
        needsRevision(s, "cl_khr_command_buffer", 0, 9, 8);
        long buffer = s.buffer(1, 1, 1);
        long commands = s.call("clCreateCommandBufferKHR", 1, new long[] {s.queue()}, null);
        MemorySegment filled = s.ints(0);
        s.call("clCommandFillBufferKHR", commands, null, null, buffer, s.ints(10), 4, 0, 4, 0, null, filled, null);
        s.call(
                "clCommandNDRangeKernelKHR",
                commands,
                null,
                null,
                adder(s, buffer),
                1,
                null,
                new long[] {2},
                null,
                1,
                filled,
                null,
                null);
        s.refuses(Cl.INVALID_OPERATION, "clEnqueueCommandBufferKHR", 0, null, commands, 0, null, null);
        s.call("clFinalizeCommandBufferKHR", commands);
        Expect.ints("the buffer after recording", s.read(buffer), 1, 1, 1);
        s.call("clEnqueueCommandBufferKHR", 0, null, commands, 0, null, null);
        s.call("clEnqueueCommandBufferKHR", 0, null, commands, 0, null, null);
        Expect.ints("the buffer after two runs", s.read(buffer), 12, 5, 1);
        s.call("clReleaseCommandBufferKHR", commands);
    }

    private static void mutableDispatch(Session s) {
        needsRevision(s, "cl_khr_command_buffer_mutable_dispatch", 0, 9, 5);
        s.needs(
                (s.deviceInfo(DEVICE_MUTABLE_DISPATCH_CAPABILITIES) & MUTABLE_DISPATCH_GLOBAL_SIZE) != 0,
                "a mutable global size");
        long buffer = s.buffer(1, 1, 1);
        long commands = s.call("clCreateCommandBufferKHR", 1, new long[] {s.queue()}, new long[] {
            COMMAND_BUFFER_FLAGS, COMMAND_BUFFER_MUTABLE, 0
        });
        MemorySegment launch = s.longs(0);
        s.call(
                "clCommandNDRangeKernelKHR",
                commands,
                null,
                null,
                adder(s, buffer),
                1,
                null,
                new long[] {1},
                new long[] {1},
                0,
                null,
                null,
                launch);
        s.call("clFinalizeCommandBufferKHR", commands);
        s.call("clEnqueueCommandBufferKHR", 0, null, commands, 0, null, null);
        s.finish();
        // A cl_mutable_dispatch_config_khr with only its command and its global_work_size.
        MemorySegment config =
                s.longs(launch.get(JAVA_LONG, 0), 0, 0, 0, 0, 0, 0, s.longs(2).address(), 0);
        s.call("clUpdateMutableCommandsKHR", commands, 1, s.ints(0), new long[] {config.address()});
        s.call("clEnqueueCommandBufferKHR", 0, null, commands, 0, null, null);
        Expect.ints("the buffer", s.read(buffer), 5, 3, 1);
        s.call("clReleaseCommandBufferKHR", commands);
    }

    private static void deviceAddress(Session s) {
        needsRevision(s, "cl_ext_buffer_device_address", 1, 0, 2);
        long[] properties = {MEM_DEVICE_PRIVATE_ADDRESS, 1, 0};
        long given = s.memory("clCreateBufferWithProperties", properties, Cl.MEM_COPY_HOST_PTR, 12, s.ints(1, 2, 3));
        long declared = s.memory("clCreateBufferWithProperties", properties, Cl.MEM_COPY_HOST_PTR, 4, s.ints(40));
        long[] address = {s.number("clGetMemObjectInfo", declared, MEM_DEVICE_ADDRESS)};
        long kernel = s.kernel("kernel void test(global int *a, ulong other) { a[-1] += *(global int *) other; }", "");
        s.call(
                "clSetKernelArgDevicePointerEXT",
                kernel,
                0,
                s.number("clGetMemObjectInfo", given, MEM_DEVICE_ADDRESS) + 8);
        s.call("clSetKernelArg", kernel, 1, 8, address);
        s.call("clSetKernelExecInfo", kernel, KERNEL_EXEC_INFO_DEVICE_PTRS, 8, address);
        s.launch(kernel, 1);
        Expect.ints("the buffer", s.read(given), 1, 42, 3);
    }
}
