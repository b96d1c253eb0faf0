package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_DEPTH;
import static dev.cruller.runtime.Cl.CL_INVALID_ACCELERATOR_INTEL;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_INDEX;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_SIZE;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_VALUE;
import static dev.cruller.runtime.Cl.CL_INVALID_CONTEXT;
import static dev.cruller.runtime.Cl.CL_INVALID_DEVICE_QUEUE;
import static dev.cruller.runtime.Cl.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
import static dev.cruller.runtime.Cl.CL_INVALID_MEM_OBJECT;
import static dev.cruller.runtime.Cl.CL_INVALID_SAMPLER;
import static dev.cruller.runtime.Cl.CL_MEM_NO_ACCESS_INTEL;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE1D_BUFFER;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE2D_ARRAY;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_IMAGE3D;
import static dev.cruller.runtime.Cl.CL_MEM_OBJECT_PIPE;
import static dev.cruller.runtime.Cl.CL_MEM_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_MEM_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_NV12_INTEL;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.cruller.backend.launch.Argument;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.intel.ClAccelerator;
import dev.cruller.runtime.intel.MotionEstimation;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClDeviceQueue;
import dev.cruller.runtime.objects.ClImage;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClSampler;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Checks values for a kernel's parameters. A launch takes them as they are, or from the kernel that they were set in. */
public final class KernelArguments {
    private KernelArguments() {}

    /** clSetKernelArg. The function gives the live object for a handle, or null. */
    public static void set(
            ClKernel kernel, int index, long size, MemorySegment value, LongFunction<@Nullable ClObject> handles) {
        kernel.bind(index, of(kernel, index, size, value, handles));
    }

    /** clSetKernelArgSVMPointer. */
    public static void setSvm(ClKernel kernel, int index, long address) {
        kernel.bind(index, svm(kernel, index, address));
    }

    static BoundArgument of(
            ClKernel kernel, int index, long size, MemorySegment value, LongFunction<@Nullable ClObject> handles) {
        KernelParameter parameter = parameter(kernel, index);
        boolean isNull = Rules.isNull(value);
        if (isLocal(parameter)) {
            if (!isNull) {
                throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "takes a size and a null value");
            }
            return local(kernel, index, size);
        } else if (isValue(kernel, index)) {
            if (isNull) {
                throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "needs a value, and got a null pointer");
            }
            checkValueSize(kernel, index, size);
            return value(kernel, index, Rules.value(kernel.context(), value, size, "value"));
        } else {
            if (size != Long.BYTES) {
                throw refusal(kernel, index, CL_INVALID_ARG_SIZE, "takes a handle of 8 bytes, and got " + size);
            }
            long handle = isNull
                    ? 0
                    : Rules.value(kernel.context(), value, size, "value").get(JAVA_LONG_UNALIGNED, 0);
            ClObject object = handle == 0 ? null : handles.apply(handle);
            if (handle != 0 && object == null) {
                throw refusal(kernel, index, objectCode(parameter), "got a handle that is not a live object");
            }
            return object(kernel, index, object);
        }
    }

    /** Copies the whole segment. */
    public static BoundArgument value(ClKernel kernel, int index, MemorySegment value) {
        if (!isValue(kernel, index)) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "does not take a plain value");
        }
        checkValueSize(kernel, index, value.byteSize());
        // An array of longs, so that every field can be read with its natural alignment.
        MemorySegment copy =
                MemorySegment.ofArray(new long[Math.toIntExact(Math.ceilDiv(value.byteSize(), Long.BYTES))]);
        return BoundArgument.of(
                new Argument.Bytes(copy.asSlice(0, value.byteSize()).copyFrom(value)));
    }

    /** A buffer, image, pipe, sampler, device queue or accelerator; null for a null pointer. */
    public static BoundArgument object(ClKernel kernel, int index, @Nullable ClObject object) {
        KernelParameter parameter = parameter(kernel, index);
        if (isLocal(parameter) || isValue(kernel, index)) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "does not take an object");
        }
        if (object == null && parameter.kind() == KernelParameter.Kind.POINTER) {
            return BoundArgument.of(Argument.Memory.NULL);
        }
        if (object == null || object.isDestroyed() || !suits(parameter, object)) {
            String got = object == null ? "null" : (object.isDestroyed() ? "a released " : "this ") + object.noun();
            throw refusal(kernel, index, objectCode(parameter), "cannot take " + got);
        }
        if (!kernel.context().equals(object.context())) {
            throw refusal(kernel, index, CL_INVALID_CONTEXT, "got an object of another context");
        }
        if (object instanceof ClImage image) {
            checkImageAccess(kernel, index, image);
        }
        return binding(object);
    }

    public static BoundArgument local(ClKernel kernel, int index, long size) {
        if (!isLocal(parameter(kernel, index))) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "does not point to local memory");
        }
        if (size == 0 && !kernel.context().target().newest().isAtLeast(LanguageVersion.CL_3_1)) {
            throw refusal(kernel, index, CL_INVALID_ARG_SIZE, "needs a size above zero before OpenCL 3.1");
        }
        return BoundArgument.of(new Argument.Local(size));
    }

    public static BoundArgument svm(ClKernel kernel, int index, long address) {
        parameter(kernel, index);
        Svm.requireSvm(kernel.context());
        BoundArgument pointer = pointer(kernel, index, address);
        if (address != 0 && kernel.context().svm().find(address) == null) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "got a pointer that is in no SVM allocation");
        }
        return pointer;
    }

    /** An address that is in no allocation is an offset from null. */
    static BoundArgument pointer(ClKernel kernel, int index, long address) {
        KernelParameter parameter = parameter(kernel, index);
        if (parameter.kind() != KernelParameter.Kind.POINTER || isLocal(parameter)) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "does not point to global or constant memory");
        }
        MemorySegment allocation =
                Objects.requireNonNullElse(kernel.context().svm().find(address), MemorySegment.NULL);
        Argument pointer =
                address == 0 ? Argument.Memory.NULL : new Argument.Memory(allocation, address - allocation.address());
        return BoundArgument.of(pointer);
    }

    static KernelParameter parameter(ClKernel kernel, int index) {
        kernel.checkAlive();
        List<KernelParameter> parameters = kernel.signature().parameters();
        if (index < 0 || index >= parameters.size()) {
            throw new ClException(
                    CL_INVALID_ARG_INDEX,
                    "kernel " + kernel.signature().title() + " has " + parameters.size()
                            + " parameters, so there is no argument " + Integer.toUnsignedString(index));
        }
        return parameters.get(index);
    }

    static ClException refusal(ClKernel kernel, int index, int code, String complaint) {
        return new ClException(code, describe(kernel, index) + " " + complaint);
    }

    static String describe(ClKernel kernel, int index) {
        KernelParameter parameter = kernel.signature().parameters().get(index);
        return "argument " + index + " (" + parameter.typeName() + " " + parameter.name() + ") of kernel "
                + kernel.signature().title();
    }

    private static boolean isLocal(KernelParameter parameter) {
        return parameter.kind() == KernelParameter.Kind.POINTER && parameter.space() == Space.LOCAL;
    }

    /** The one value of a built-in kernel is its accelerator, which the host passes as an object. */
    private static boolean isValue(ClKernel kernel, int index) {
        return parameter(kernel, index).kind() == KernelParameter.Kind.VALUE && !kernel.isBuiltIn();
    }

    private static void checkValueSize(ClKernel kernel, int index, long size) {
        long wanted = Objects.requireNonNull(parameter(kernel, index).layout()).size();
        if (size != wanted) {
            throw refusal(kernel, index, CL_INVALID_ARG_SIZE, "takes " + wanted + " bytes, and got " + size);
        }
    }

    private static int objectCode(KernelParameter parameter) {
        return switch (parameter.kind()) {
            case SAMPLER -> CL_INVALID_SAMPLER;
            case QUEUE -> CL_INVALID_DEVICE_QUEUE;
            case VALUE -> CL_INVALID_ACCELERATOR_INTEL;
            default -> CL_INVALID_MEM_OBJECT;
        };
    }

    private static boolean suits(KernelParameter parameter, ClObject object) {
        int type = object instanceof ClMemory memory ? memory.type() : 0;
        boolean depth = object instanceof ClImage image && image.format().order() == CL_DEPTH;
        return switch (parameter.kind()) {
            case VALUE -> object instanceof ClAccelerator;
            case QUEUE -> object instanceof ClDeviceQueue;
            case SAMPLER -> object instanceof ClSampler;
            case POINTER -> type == CL_MEM_OBJECT_BUFFER;
            case PIPE -> type == CL_MEM_OBJECT_PIPE;
            case IMAGE_1D -> type == CL_MEM_OBJECT_IMAGE1D;
            case IMAGE_1D_ARRAY -> type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
            case IMAGE_1D_BUFFER -> type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
            case IMAGE_2D -> type == CL_MEM_OBJECT_IMAGE2D;
            case IMAGE_2D_ARRAY -> type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
            case IMAGE_2D_DEPTH -> type == CL_MEM_OBJECT_IMAGE2D && depth;
            case IMAGE_2D_ARRAY_DEPTH -> type == CL_MEM_OBJECT_IMAGE2D_ARRAY && depth;
            case IMAGE_3D -> type == CL_MEM_OBJECT_IMAGE3D;
        };
    }

    private static void checkImageAccess(ClKernel kernel, int index, ClImage image) {
        KernelParameter.AccessMode access = parameter(kernel, index).access();
        if (image.has(CL_MEM_NO_ACCESS_INTEL)
                || (access == KernelParameter.AccessMode.READ_ONLY && image.has(CL_MEM_WRITE_ONLY))
                || (access == KernelParameter.AccessMode.WRITE_ONLY && image.has(CL_MEM_READ_ONLY))) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "has an access that the image's flags forbid");
        }
        if (image.format().order() == CL_NV12_INTEL) {
            throw refusal(kernel, index, CL_INVALID_ARG_VALUE, "cannot take a planar image; pass one of its planes");
        }
        if (kernel.isBuiltIn() && !image.format().equals(MotionEstimation.FORMAT)) {
            throw refusal(kernel, index, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "needs CL_R and CL_UNORM_INT8");
        }
    }

    private static BoundArgument binding(ClObject object) {
        if (object instanceof ClMemory memory) {
            return BoundArgument.of(memory);
        }
        if (object instanceof ClDeviceQueue queue) {
            return BoundArgument.of(queue.inKernels().argument());
        }
        return BoundArgument.of(
                object instanceof ClSampler sampler
                        ? new Argument.Sampler(sampler.bits())
                        : new Argument.Bytes(((ClAccelerator) object).descriptor()));
    }
}
