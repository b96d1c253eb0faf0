package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.Cl;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Kernel objects, their arguments and their launches. */
final class KernelChecks {
    private static final String ADD = """
            kernel void test(global int *restrict data, uint amount, local float4 *scratch, constant char *text) {
                data[get_global_id(0)] += amount;
            }
            kernel __attribute__((reqd_work_group_size(1, 1, 1))) void single(void) {}
            """;

    private KernelChecks() {}

    static List<BuiltInCase> all() {
        return List.of(
                new BuiltInCase("create", KernelChecks::create),
                new BuiltInCase("argument-info", KernelChecks::argumentInfo),
                new BuiltInCase("argument-errors", KernelChecks::argumentErrors),
                new BuiltInCase("launch", KernelChecks::launch),
                new BuiltInCase("launch-errors", KernelChecks::launchErrors),
                new BuiltInCase("clone", KernelChecks::cloning),
                new BuiltInCase("sub-group-info", KernelChecks::subGroupInfo),
                new BuiltInCase("native", KernelChecks::nativeKernel));
    }

    private static long ready(Session s, long data) {
        long kernel = s.kernel(ADD, "");
        s.bind(kernel, data);
        s.call("clSetKernelArg", kernel, 1, 4, s.ints(10));
        s.call("clSetKernelArg", kernel, 2, 64, null);
        s.call("clSetKernelArg", kernel, 3, 8, null);
        return kernel;
    }

    private static void create(Session s) {
        long program = s.build(s.program(ADD), "");
        long kernel = s.kernel(program);
        Expect.equal("its name", s.text("clGetKernelInfo", kernel, Cl.KERNEL_FUNCTION_NAME), "test");
        Expect.equal("its number of arguments", s.number("clGetKernelInfo", kernel, Cl.KERNEL_NUM_ARGS), 4);
        Expect.equal("its program", s.number("clGetKernelInfo", kernel, Cl.KERNEL_PROGRAM), program);
        ContextChecks.countsReferences(s, "Kernel", "clGetKernelInfo", Cl.KERNEL_REFERENCE_COUNT, kernel);
        s.refuses(Cl.INVALID_KERNEL_NAME, "clCreateKernel", program, "absent");
        MemorySegment both = s.longs(0, 0);
        s.refuses(Cl.INVALID_VALUE, "clCreateKernelsInProgram", program, 1, both, null);
        s.call("clCreateKernelsInProgram", program, 2, both, null);
        for (long each : both.toArray(JAVA_LONG)) {
            s.own("clReleaseKernel", each);
            long size = s.text("clGetKernelInfo", each, Cl.KERNEL_FUNCTION_NAME).equals("single") ? 1 : 0;
            Expect.longs(
                    "the required size",
                    s.query("clGetKernelWorkGroupInfo", each, s.device, Cl.KERNEL_COMPILE_WORK_GROUP_SIZE),
                    size,
                    size,
                    size);
        }
    }

    private static void argumentInfo(Session s) {
        long kernel = s.kernel(ADD, "-cl-kernel-arg-info");
        expectArgument(s, kernel, 0, "int* data", Cl.KERNEL_ARG_ADDRESS_GLOBAL, Cl.KERNEL_ARG_TYPE_RESTRICT);
        expectArgument(s, kernel, 1, "uint amount", Cl.KERNEL_ARG_ADDRESS_PRIVATE, Cl.KERNEL_ARG_TYPE_NONE);
        expectArgument(s, kernel, 2, "float4* scratch", Cl.KERNEL_ARG_ADDRESS_LOCAL, Cl.KERNEL_ARG_TYPE_NONE);
        expectArgument(s, kernel, 3, "char* text", Cl.KERNEL_ARG_ADDRESS_CONSTANT, Cl.KERNEL_ARG_TYPE_CONST);
        s.refuses(Cl.INVALID_ARG_INDEX, "clGetKernelArgInfo", kernel, 4, Cl.KERNEL_ARG_NAME, 0, null, s.longs(0));
    }

    private static void expectArgument(
            Session s, long kernel, int index, String declaration, int space, int qualifiers) {
        String type = s.text("clGetKernelArgInfo", kernel, index, Cl.KERNEL_ARG_TYPE_NAME);
        Expect.equal(
                "argument " + index,
                type + " " + s.text("clGetKernelArgInfo", kernel, index, Cl.KERNEL_ARG_NAME),
                declaration);
        Expect.equal(
                "its address space",
                s.number("clGetKernelArgInfo", kernel, index, Cl.KERNEL_ARG_ADDRESS_QUALIFIER),
                space);
        Expect.equal(
                "its qualifiers",
                s.number("clGetKernelArgInfo", kernel, index, Cl.KERNEL_ARG_TYPE_QUALIFIER),
                qualifiers);
    }

    private static void argumentErrors(Session s) {
        long kernel = s.kernel(ADD, "");
        s.refuses(Cl.INVALID_ARG_INDEX, "clSetKernelArg", kernel, 4, 4, s.ints(0));
        s.refuses(Cl.INVALID_ARG_SIZE, "clSetKernelArg", kernel, 1, 8, s.longs(0));
        s.refuses(Cl.INVALID_ARG_SIZE, "clSetKernelArg", kernel, 0, 1, s.longs(s.buffer(0)));
        s.refuses(Cl.INVALID_ARG_VALUE, "clSetKernelArg", kernel, 1, 4, null);
        s.refuses(Cl.INVALID_ARG_VALUE, "clSetKernelArg", kernel, 2, 16, s.allocate(16));
        s.refusesToEnqueue(Cl.INVALID_KERNEL_ARGS, "clEnqueueNDRangeKernel", kernel, 1, null, new long[] {1}, null);
    }

    /** Each launch keeps the arguments that it was enqueued with. */
    private static void launch(Session s) {
        long data = s.buffer(0, 1, 2, 3, 4);
        long kernel = ready(s, data);
        long gate = EventChecks.userEvent(s);
        s.enqueueAfter(
                new long[] {gate},
                s.queue(),
                "clEnqueueNDRangeKernel",
                kernel,
                1,
                new long[] {2},
                new long[] {2},
                null);
        s.call("clSetKernelArg", kernel, 1, 4, s.ints(100));
        s.enqueue("clEnqueueTask", kernel);
        s.call("clSetUserEventStatus", gate, Cl.COMPLETE);
        Expect.ints("the data", s.read(data), 100, 1, 12, 13, 4);
    }

    private static void launchErrors(Session s) {
        long kernel = ready(s, s.buffer(new int[8]));
        long[] ones = new long[(int) s.deviceInfo(Cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS) + 1];
        Arrays.fill(ones, 1);
        s.refusesToEnqueue(Cl.INVALID_WORK_DIMENSION, "clEnqueueNDRangeKernel", kernel, 0, null, ones, null);
        s.refusesToEnqueue(Cl.INVALID_WORK_DIMENSION, "clEnqueueNDRangeKernel", kernel, ones.length, null, ones, null);
        // A program in OpenCL C 1.2 must have work-groups of one size.
        s.refusesToEnqueue(
                Cl.INVALID_WORK_GROUP_SIZE, "clEnqueueNDRangeKernel", kernel, 1, null, new long[] {7}, new long[] {2});
        long single = s.own(
                "clReleaseKernel",
                s.call("clCreateKernel", s.number("clGetKernelInfo", kernel, Cl.KERNEL_PROGRAM), "single"));
        s.refusesToEnqueue(
                Cl.INVALID_WORK_GROUP_SIZE, "clEnqueueNDRangeKernel", single, 1, null, new long[] {2}, new long[] {2});
    }

    private static void cloning(Session s) {
        long data = s.buffer(1);
        long kernel = ready(s, data);
        long clone = s.own("clReleaseKernel", s.call("clCloneKernel", kernel));
        s.call("clSetKernelArg", kernel, 1, 4, s.ints(100));
        s.launch(clone, 1);
        Expect.ints("the data", s.read(data), 11);
    }

    private static void subGroupInfo(Session s) {
        s.needs("__opencl_c_subgroups");
        long kernel = s.kernel(
                "kernel void test(global ulong *out) { out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups(); }",
                "-cl-std=CL3.0");
        long[] local = {Math.min(32, s.number("clGetKernelWorkGroupInfo", kernel, s.device, Cl.KERNEL_WORK_GROUP_SIZE))
        };
        MemorySegment promised = s.longs(0, 0);
        s.call(
                "clGetKernelSubGroupInfo",
                kernel,
                s.device,
                Cl.KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                8,
                local,
                8,
                promised,
                null);
        s.call(
                "clGetKernelSubGroupInfo",
                kernel,
                s.device,
                Cl.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                8,
                local,
                8,
                promised.asSlice(8),
                null);
        long out = s.buffer(s.longs(0, 0));
        s.bind(kernel, out);
        s.enqueue("clEnqueueNDRangeKernel", kernel, 1, null, local, local);
        Expect.longs("the size and number of sub-groups", s.read(out), promised.toArray(JAVA_LONG));
    }

    /** The function gets a copy of its block, in which the buffer's handle has become a pointer. */
    private static void nativeKernel(Session s) {
        long buffer = s.buffer(5);
        MemorySegment block = s.longs(buffer, 7);
        RecordingCallback function = new RecordingCallback(
                arguments -> {
                    MemorySegment copy = CallsByName.at(arguments[0], 16);
                    MemorySegment data = CallsByName.at(copy.get(JAVA_LONG, 0), 4);
                    data.set(JAVA_INT, 0, data.get(JAVA_INT, 0) * (int) copy.get(JAVA_LONG, 8));
                },
                JAVA_LONG);
        Object[] arguments = {function.function, block, 16, 1, new long[] {buffer}, new long[] {block.address()}};
        if ((s.deviceInfo(Cl.DEVICE_EXECUTION_CAPABILITIES) & Cl.EXEC_NATIVE_KERNEL) == 0) {
            s.refusesToEnqueue(Cl.INVALID_OPERATION, "clEnqueueNativeKernel", arguments);
            return;
        }
        s.enqueue("clEnqueueNativeKernel", arguments);
        block.fill((byte) 0);
        Expect.ints("the buffer", s.read(buffer), 35);
    }
}
