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
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_SVM_PTRS;
import static dev.cruller.runtime.Cl.CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_FUNCTION_NAME;
import static dev.cruller.runtime.Cl.CL_KERNEL_NUM_ARGS;
import static dev.cruller.runtime.Cl.CL_KERNEL_PROGRAM;
import static dev.cruller.runtime.Cl.CL_KERNEL_REFERENCE_COUNT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.backend.CpuKernel;
import dev.cruller.ir.KernelSignature;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClProgram;
import dev.cruller.runtime.objects.DeviceBuild;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.objects.Info;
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
        Rules.require(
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
            default -> throw Rules.unknownQuery("a kernel", name);
        };
    }

    /** A source build must ask for it, as on other devices. Linked and loaded programs always have it. */
    public static Info argumentInfo(ClKernel kernel, int index, int name) {
        Info info = KernelInfo.ofParameter(KernelArguments.parameter(kernel, index), name);
        DeviceBuild build = kernel.program().executable();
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
        kernel.context().require("__opencl_c_subgroups");
        return KernelInfo.ofSubGroups(variant, name, input, outputSize);
    }

    public static void setExecInfo(ClKernel kernel, int name, long size, MemorySegment value) {
        kernel.checkAlive();
        kernel.setExecInfo(withExecInfo(kernel.context(), kernel.execInfo(), name, size, value));
    }

    /** Kernels can reach all memory of their context, so only the check {@code access} heeds what is declared. */
    static ExecInfo withExecInfo(ClContext context, ExecInfo old, int name, long size, MemorySegment value) {
        boolean isUnified =
                name >= CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL && name <= CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL;
        if (isUnified) {
            context.require(UnifiedMemory.EXTENSION);
        } else if (name == CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT) {
            context.require(DeviceAddresses.EXTENSION);
        } else {
            Svm.requireSvm(context);
        }
        Rules.require(size == 0 || !Rules.isNull(value), CL_INVALID_VALUE, "the value is null");
        if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS
                || name == CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL
                || name == CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT) {
            Rules.require(
                    size % Long.BYTES == 0 && size <= Integer.MAX_VALUE,
                    CL_INVALID_VALUE,
                    "the size is not that of a list of pointers");
            long[] addresses =
                    Rules.value(context, value, size, "list of pointers").toArray(JAVA_LONG_UNALIGNED);
            for (long address : addresses) {
                if (name == CL_KERNEL_EXEC_INFO_SVM_PTRS && address != 0) {
                    Svm.checkInside(context, address, 0);
                }
            }
            return old.with(name, addresses);
        }
        if (!isUnified && name != CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM) {
            throw new ClException(CL_INVALID_VALUE, Rules.hex(name) + " is not kernel execution info");
        }
        Rules.require(size == Integer.BYTES, CL_INVALID_VALUE, "the size is not that of a cl_bool");
        int flag = Rules.value(context, value, size, "value").get(JAVA_INT_UNALIGNED, 0);
        Rules.require(isUnified || flag == CL_FALSE, CL_INVALID_OPERATION, "the device has no fine-grain system SVM");
        return old.with(name, flag);
    }

    static DeviceBuild executable(ClProgram program) {
        program.checkAlive();
        DeviceBuild build = program.executable();
        if (build == null) {
            throw new ClException(CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built as an executable");
        }
        return build;
    }

    private static List<ClKernel.Variant> variants(ClProgram program, String name) {
        List<ClKernel.Variant> variants = new ArrayList<>();
        for (ClDevice device : program.devices()) {
            DeviceBuild build = program.build(device);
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
        Rules.require(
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
