package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_INVALID_ARG_INDEX;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_PROPERTY;
import static dev.cruller.runtime.Cl.CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT;
import static dev.cruller.runtime.Cl.CL_TRUE;

import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.objects.Info;
import java.lang.foreign.MemorySegment;
import java.util.Collections;

/** The calls of {@code cl_ext_buffer_device_address}. A buffer's address is that of its bytes, on every device. */
public final class DeviceAddresses {
    public static final String EXTENSION = "cl_ext_buffer_device_address";

    private DeviceAddresses() {}

    /** Checks the properties of a new buffer, and says whether they ask for an address. */
    static boolean isAskedFor(ClContext context, long[] properties) {
        PropertyList list = new PropertyList(properties, CL_INVALID_PROPERTY, CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT);
        if (list.has(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT)) {
            context.require(EXTENSION);
        }
        long value = list.get(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_FALSE);
        Rules.require(
                value == CL_TRUE || value == CL_FALSE,
                CL_INVALID_PROPERTY,
                "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT must be CL_TRUE or CL_FALSE");
        return value == CL_TRUE;
    }

    /** For the Java API, in which any buffer can be asked. */
    public static long fix(ClBuffer buffer) {
        buffer.checkAlive();
        buffer.context().require(EXTENSION);
        buffer.root().fixAddress();
        return buffer.bytes().address();
    }

    static Info info(ClMemory memory) {
        memory.context().require(EXTENSION);
        Rules.require(
                memory instanceof ClBuffer && memory.isAddressed(),
                CL_INVALID_OPERATION,
                "only a buffer that was made with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT has a device address");
        return new Info.Int64s(Collections.nCopies(
                memory.context().devices().size(), memory.bytes().address()));
    }

    /** Any address may be passed. It is an offset from null until a launch finds a buffer there. */
    public static void setArgument(ClKernel kernel, int index, long address) {
        KernelParameter parameter = KernelArguments.parameter(kernel, index);
        kernel.context().require(EXTENSION);
        if (parameter.kind() != KernelParameter.Kind.POINTER || parameter.space() != Space.GLOBAL) {
            throw KernelArguments.refusal(kernel, index, CL_INVALID_ARG_INDEX, "does not point to global memory");
        }
        kernel.bind(index, BoundArgument.of(new Argument.Memory(MemorySegment.NULL, address)));
    }

    /** Gives a bare address the bounds of the buffer that it lies in now. */
    static BoundArgument resolve(ClContext context, BoundArgument argument) {
        return argument.value() instanceof Argument.Memory(MemorySegment object, long address)
                        && address != 0
                        && Rules.isNull(object)
                        && context.addressed().find(address) instanceof ClBuffer buffer
                ? BoundArgument.into(buffer, address - buffer.bytes().address())
                : argument;
    }
}
