package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_DEFINITION;
import static dev.cruller.runtime.Cl.CL_INVALID_KERNEL_NAME;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROGRAM_EXECUTABLE;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ATTRIBUTES;
import static dev.cruller.runtime.Cl.CL_KERNEL_CONTEXT;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_KERNEL_FUNCTION_NAME;
import static dev.cruller.runtime.Cl.CL_KERNEL_NUM_ARGS;
import static dev.cruller.runtime.Cl.CL_KERNEL_PROGRAM;
import static dev.cruller.runtime.Cl.CL_KERNEL_REFERENCE_COUNT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.backend.CpuKernel;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.runtime.Build;
import dev.cruller.runtime.ClDevice;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClProgram;
import dev.cruller.runtime.Extensions;
import dev.cruller.runtime.Info;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls that create and describe kernels. */
public final class Kernels {
    private Kernels() {}

    public static ClKernel create(ClProgram program, String name) {
        executable(program);
        List<ClKernel.Variant> variants = variants(program, name);
        if (variants.isEmpty()) {
            List<String> names = names(program);
            throw new ClException(
                    CL_INVALID_KERNEL_NAME,
                    "the program has no kernel '" + name + "'; it has "
                            + (names.isEmpty() ? "none" : String.join(", ", names)));
        }
        Checks.require(
                agree(variants),
                CL_INVALID_KERNEL_DEFINITION,
                "the kernel's parameters differ between the devices that the program was built for");
        return new ClKernel(program, variants);
    }

    /** The kernels of a built program, in the order of the source, bar any whose parameters differ between devices. */
    public static List<String> names(ClProgram program) {
        List<String> names = new ArrayList<>();
        for (KernelSignature signature : executable(program).kernels()) {
            if (program.devices().size() == 1 || agree(variants(program, signature.name()))) {
                names.add(signature.name());
            }
        }
        return names;
    }

    public static List<ClKernel> createAll(ClProgram program) {
        List<ClKernel> kernels = new ArrayList<>();
        for (String name : names(program)) {
            kernels.add(create(program, name));
        }
        return kernels;
    }

    public static ClKernel copy(ClKernel kernel) {
        kernel.checkAlive();
        return kernel.copy();
    }

    public static Info info(ClKernel kernel, int name) {
        kernel.checkAlive();
        return switch (name) {
            case CL_KERNEL_FUNCTION_NAME -> new Info.Text(kernel.signature().name());
            case CL_KERNEL_NUM_ARGS ->
                new Info.Int32(kernel.signature().parameters().size());
            case CL_KERNEL_REFERENCE_COUNT -> new Info.Int32(kernel.referenceCount());
            case CL_KERNEL_CONTEXT -> new Info.Handle(kernel.context());
            case CL_KERNEL_PROGRAM -> new Info.Handle(kernel.program());
            case CL_KERNEL_ATTRIBUTES -> new Info.Text(kernel.signature().attributes());
            default -> throw Checks.unknownQuery("a kernel", name);
        };
    }

    /** A source build must ask for it, as on other devices. Linked and loaded programs always have it. */
    public static Info argumentInfo(ClKernel kernel, int index, int name) {
        Info info = KernelInfo.ofParameter(KernelArguments.parameter(kernel, index), name);
        Build build = kernel.program().executable();
        if (kernel.program().origin() instanceof ClProgram.Origin.Source
                && build != null
                && !build.options().contains("-cl-kernel-arg-info")) {
            throw new ClException(
                    CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "the program was built without -cl-kernel-arg-info");
        }
        return info;
    }

    public static Info workGroupInfo(ClKernel kernel, @Nullable ClDevice device, int name) {
        return KernelInfo.ofGroups(kernel, variant(kernel, device), name);
    }

    /**
     * clGetKernelSubGroupInfo.
     *
     * @param input the caller's {@code size_t} values; none for a null pointer
     * @param outputSize {@code param_value_size}, which says how many dimensions a local size has
     */
    public static Info subGroupInfo(
            ClKernel kernel, @Nullable ClDevice device, int name, long[] input, long outputSize) {
        ClKernel.Variant variant = variant(kernel, device);
        Extensions.require(kernel.context(), "__opencl_c_subgroups");
        return KernelInfo.ofSubGroups(variant, name, input, outputSize);
    }

    /** Kernels can reach all SVM of their context, so the pointers are only checked. */
    public static void setExecInfo(ClKernel kernel, int name, long size, MemorySegment value) {
        kernel.checkAlive();
        Svm.requireSvm(kernel.context());
        Checks.require(size == 0 || !Checks.isNull(value), CL_INVALID_VALUE, "the value is null");
        switch (name) {
            case CL_KERNEL_EXEC_INFO_SVM_PTRS -> {
                Checks.require(size % Long.BYTES == 0, CL_INVALID_VALUE, "the size is not that of a list of pointers");
                MemorySegment pointers = Checks.range(value, 0, size, "value");
                for (long at = 0; at < size; at += Long.BYTES) {
                    long address = pointers.get(JAVA_LONG_UNALIGNED, at);
                    if (address != 0) {
                        Svm.checkInside(kernel.context(), address, 0);
                    }
                }
            }
            case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM -> {
                Checks.require(size == Integer.BYTES, CL_INVALID_VALUE, "the size is not that of a cl_bool");
                Checks.require(
                        value.get(JAVA_INT_UNALIGNED, 0) == CL_FALSE,
                        CL_INVALID_OPERATION,
                        "the device has no fine-grain system SVM");
            }
            default -> throw new ClException(CL_INVALID_VALUE, Checks.hex(name) + " is not kernel execution info");
        }
    }

    static Build executable(ClProgram program) {
        program.checkAlive();
        Build build = program.executable();
        if (build == null) {
            throw new ClException(CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built as an executable");
        }
        return build;
    }

    private static List<ClKernel.Variant> variants(ClProgram program, String name) {
        List<ClKernel.Variant> variants = new ArrayList<>();
        for (ClDevice device : program.devices()) {
            Build build = program.build(device);
            for (KernelSignature signature : build.kernels()) {
                if (signature.name().equals(name)) {
                    CpuKernel code = Objects.requireNonNull(build.code()).kernel(signature);
                    variants.add(new ClKernel.Variant(device, signature, code));
                }
            }
        }
        return variants;
    }

    private static boolean agree(List<ClKernel.Variant> variants) {
        for (int i = 1; i < variants.size(); i++) {
            if (!variants.get(i)
                    .signature()
                    .parameters()
                    .equals(variants.getFirst().signature().parameters())) {
                return false;
            }
        }
        return true;
    }

    private static ClKernel.Variant variant(ClKernel kernel, @Nullable ClDevice device) {
        kernel.checkAlive();
        List<ClDevice> devices = kernel.program().devices();
        Checks.require(
                device != null || devices.size() == 1,
                CL_INVALID_DEVICE,
                "the kernel has several devices, so one must be named");
        ClKernel.Variant variant = kernel.variant(device == null ? devices.getFirst() : device);
        if (variant == null) {
            throw new ClException(CL_INVALID_DEVICE, "the kernel was not built for the device");
        }
        return variant;
    }
}
