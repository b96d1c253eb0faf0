package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.KernelArguments;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClBuffer;
import dev.cruller.runtime.objects.ClObject;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one launch, checked against the kernel's parameters, with the buffers made for that launch. */
final class LaunchArguments implements AutoCloseable {

    /** Java memory and the buffer that stands in for it. */
    private static final class Staged {
        final HostData data;
        final ClBuffer buffer;
        boolean written;

        Staged(HostData data, ClBuffer buffer) {
            this.data = data;
            this.buffer = buffer;
        }
    }

    private final Kernel kernel;
    private final boolean blocking;
    private final List<BoundArgument> bound = new ArrayList<>();
    private final List<ClObject> temporaries = new ArrayList<>();
    private final IdentityHashMap<Object, Staged> staged = new IdentityHashMap<>(4);

    private LaunchArguments(Kernel kernel, boolean blocking) {
        this.kernel = kernel;
        this.blocking = blocking;
    }

    /** For a launch that the caller waits for, and then {@linkplain #copyBack copies back}. */
    static LaunchArguments blocking(Kernel kernel, @Nullable Object @Nullable [] arguments) {
        return new LaunchArguments(kernel, true).bindAll(arguments);
    }

    static LaunchArguments background(Kernel kernel, @Nullable Object @Nullable [] arguments) {
        return new LaunchArguments(kernel, false).bindAll(arguments);
    }

    /** One for each parameter. */
    List<BoundArgument> list() {
        return bound;
    }

    void copyBack() {
        for (Staged argument : staged.values()) {
            if (argument.written) {
                argument.data.update(argument.buffer.bytes());
            }
        }
    }

    /** An enqueued launch holds what it uses. */
    @Override
    public void close() {
        for (ClObject temporary : temporaries) {
            temporary.release();
        }
    }

    private LaunchArguments bindAll(@Nullable Object @Nullable [] given) {
        // Java passes a lone null, or a lone array of records, as the array of arguments itself.
        @Nullable
        Object[] arguments = given == null || given instanceof Record[] ? new @Nullable Object[] {given} : given;
        List<Parameter> parameters = kernel.parameters();
        if (arguments.length != parameters.size()) {
            throw new OpenClException(
                    Cl.CL_INVALID_KERNEL_ARGS,
                    "kernel " + kernel + " takes " + parameters.size() + " argument"
                            + (parameters.size() == 1 ? "" : "s") + ", but was given " + arguments.length);
        }
        try {
            for (int index = 0; index < arguments.length; index++) {
                bound.add(bindNamed(index, parameters.get(index), arguments[index]));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        return this;
    }

    private BoundArgument bindNamed(int index, Parameter parameter, @Nullable Object argument) {
        try {
            return bind(index, parameter, argument);
        } catch (ClException e) {
            throw Calls.translate(e);
        } catch (OpenClException e) {
            throw new OpenClException(
                    e.code(), "kernel " + kernel.name() + ", argument '" + parameter + "': " + e.rule());
        }
    }

    private BoundArgument bind(int index, Parameter parameter, @Nullable Object argument) {
        if (argument instanceof MotionEstimator estimator) {
            return KernelArguments.object(kernel.unwrap(), index, estimator.unwrap());
        }
        return switch (parameter.kind()) {
            case VALUE -> KernelArguments.value(kernel.unwrap(), index, Values.encode(argument, parameter.layout()));
            case GLOBAL, CONSTANT -> pointer(index, parameter, argument);
            case LOCAL -> local(index, parameter, expect(Local.class, argument));
            case IMAGE ->
                KernelArguments.object(
                        kernel.unwrap(), index, expect(Image.class, argument).unwrapWhole());
            case SAMPLER ->
                KernelArguments.object(
                        kernel.unwrap(), index, expect(Sampler.class, argument).unwrap());
            case QUEUE ->
                KernelArguments.object(
                        kernel.unwrap(),
                        index,
                        expect(DeviceQueue.class, argument).unwrap());
            case PIPE -> pipe(index, parameter, expect(Pipe.class, argument));
        };
    }

    private BoundArgument pointer(int index, Parameter parameter, @Nullable Object argument) {
        if (argument == null) {
            return KernelArguments.object(kernel.unwrap(), index, null);
        }
        if (argument instanceof Buffer<?> buffer) {
            requireElements(parameter, buffer.type());
            return KernelArguments.object(
                    kernel.unwrap(), index, buffer.isWhole() ? buffer.unwrap() : temporary(buffer.newSubBuffer()));
        }
        if (argument instanceof SharedMemory shared) {
            return KernelArguments.svm(kernel.unwrap(), index, shared.segment().address());
        }
        if (argument instanceof MemorySegment segment
                && segment.isNative()
                && kernel.context().sharedMemory().find(segment.address()) != null) {
            return KernelArguments.svm(kernel.unwrap(), index, segment.address());
        }
        return stage(index, parameter, argument);
    }

    private BoundArgument stage(int index, Parameter parameter, Object argument) {
        Staged known = staged.get(argument);
        HostData data = known == null ? HostData.of(argument, parameter) : known.data;
        requireElements(parameter, data.type());
        if (parameter.isWritable() && !blocking) {
            throw Codec.mismatch(
                    "the kernel may write to it, and only Kernel.run copies back to Java memory; pass a Buffer");
        }
        if (parameter.isWritable() && data.bytes().isReadOnly()) {
            throw Codec.mismatch("the kernel may write to it, but it is read-only; declare the parameter const");
        }
        if (data.bytes().byteSize() == 0) {
            // OpenCL has no empty buffer, and no access through a null pointer is in bounds either.
            return KernelArguments.object(kernel.unwrap(), index, null);
        }
        Staged copy = known != null
                ? known
                : new Staged(data, temporary(Buffer.create(kernel.context(), Cl.CL_MEM_COPY_HOST_PTR, data.bytes())));
        copy.written |= parameter.isWritable();
        staged.put(argument, copy);
        return KernelArguments.object(kernel.unwrap(), index, copy.buffer);
    }

    private ClBuffer temporary(ClBuffer buffer) {
        temporaries.add(buffer);
        return buffer;
    }

    private BoundArgument local(int index, Parameter parameter, Local local) {
        if (local.length() < 0 || local.length() > Long.MAX_VALUE / Math.max(1, parameter.elementBytes())) {
            throw new OpenClException(
                    Cl.CL_INVALID_ARG_SIZE, "local memory cannot have " + local.length() + " elements");
        }
        return KernelArguments.local(kernel.unwrap(), index, local.length() * parameter.elementBytes());
    }

    private BoundArgument pipe(int index, Parameter parameter, Pipe pipe) {
        requireElements(parameter, pipe.type());
        if (pipe.packetBytes() != parameter.elementBytes()) {
            throw Codec.mismatch("its packets have " + parameter.elementBytes() + " bytes, but the pipe's have "
                    + pipe.packetBytes());
        }
        return KernelArguments.object(kernel.unwrap(), index, pipe.unwrap());
    }

    private static void requireElements(Parameter parameter, ElementType<?> type) {
        if (!parameter.accepts(type)) {
            throw Codec.mismatch("it was given elements of type " + type);
        }
    }

    private static <T> T expect(Class<T> type, @Nullable Object argument) {
        if (argument == null || !type.isInstance(argument)) {
            throw Codec.mismatch("it takes " + Values.withArticle(type) + ", not " + Values.describe(argument));
        }
        return type.cast(argument);
    }
}
