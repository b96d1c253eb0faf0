package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClBuffer;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.ClObject;
import dev.cruller.runtime.api.KernelArguments;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arguments of one launch, checked against the kernel's parameters, with the buffers made for that launch. */
final class Binding implements AutoCloseable {
    /** What the runtime is given for one parameter. */
    private sealed interface Bound {}

    private record Value(MemorySegment bytes) implements Bound {}

    private record Handle(@Nullable ClObject object) implements Bound {}

    private record LocalBytes(long size) implements Bound {}

    private record SharedAddress(long address) implements Bound {}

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
    private final List<Bound> bound = new ArrayList<>();
    private final List<ClObject> temporaries = new ArrayList<>();
    private final IdentityHashMap<Object, Staged> staged = new IdentityHashMap<>(4);

    private Binding(Kernel kernel, boolean blocking) {
        this.kernel = kernel;
        this.blocking = blocking;
    }

    /** For a launch that the caller waits for, and then {@linkplain #copyBack copies back}. */
    static Binding blocking(Kernel kernel, @Nullable Object @Nullable [] arguments) {
        return new Binding(kernel, true).bindAll(arguments);
    }

    static Binding background(Kernel kernel, @Nullable Object @Nullable [] arguments) {
        return new Binding(kernel, false).bindAll(arguments);
    }

    void applyTo(ClKernel target) {
        for (int index = 0; index < bound.size(); index++) {
            try {
                Bound argument = bound.get(index);
                if (argument instanceof Value(MemorySegment bytes)) {
                    KernelArguments.setValue(target, index, bytes);
                } else if (argument instanceof Handle handle) {
                    KernelArguments.setObject(target, index, handle.object());
                } else if (argument instanceof LocalBytes(long size)) {
                    KernelArguments.setLocal(target, index, size);
                } else if (argument instanceof SharedAddress(long address)) {
                    KernelArguments.setSvm(target, index, address);
                }
            } catch (ClException e) {
                throw Calls.translate(e);
            }
        }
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

    private Binding bindAll(@Nullable Object @Nullable [] given) {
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
                bound.add(bindNamed(parameters.get(index), arguments[index]));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        return this;
    }

    private Bound bindNamed(Parameter parameter, @Nullable Object argument) {
        try {
            return bind(parameter, argument);
        } catch (OpenClException e) {
            throw new OpenClException(
                    e.code(), "kernel " + kernel.name() + ", argument '" + parameter + "': " + e.rule());
        }
    }

    private Bound bind(Parameter parameter, @Nullable Object argument) {
        if (argument instanceof MotionEstimator estimator) {
            return new Handle(estimator.unwrap());
        }
        return switch (parameter.kind()) {
            case VALUE -> new Value(Values.encode(argument, parameter.layout()));
            case GLOBAL, CONSTANT -> pointer(parameter, argument);
            case LOCAL -> local(parameter, expect(Local.class, argument));
            case IMAGE -> new Handle(expect(Image.class, argument).unwrapWhole());
            case SAMPLER -> new Handle(expect(Sampler.class, argument).unwrap());
            case PIPE -> pipe(parameter, expect(Pipe.class, argument));
        };
    }

    private Bound pointer(Parameter parameter, @Nullable Object argument) {
        if (argument == null) {
            return new Handle(null);
        }
        if (argument instanceof Buffer<?> buffer) {
            requireElements(parameter, buffer.type());
            return new Handle(buffer.isWhole() ? buffer.unwrap() : temporary(buffer.newSubBuffer()));
        }
        if (argument instanceof SharedMemory shared) {
            return new SharedAddress(shared.segment().address());
        }
        if (argument instanceof MemorySegment segment
                && segment.isNative()
                && kernel.context().sharedMemory().find(segment.address()) != null) {
            return new SharedAddress(segment.address());
        }
        return stage(parameter, argument);
    }

    private Bound stage(Parameter parameter, Object argument) {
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
            return new Handle(null);
        }
        Staged copy = known != null
                ? known
                : new Staged(data, temporary(Buffer.create(kernel.context(), Cl.CL_MEM_COPY_HOST_PTR, data.bytes())));
        copy.written |= parameter.isWritable();
        staged.put(argument, copy);
        return new Handle(copy.buffer);
    }

    private ClBuffer temporary(ClBuffer buffer) {
        temporaries.add(buffer);
        return buffer;
    }

    private static Bound local(Parameter parameter, Local local) {
        if (local.length() < 1 || local.length() > Long.MAX_VALUE / Math.max(1, parameter.elementBytes())) {
            throw new OpenClException(
                    Cl.CL_INVALID_ARG_SIZE, "local memory cannot have " + local.length() + " elements");
        }
        return new LocalBytes(local.length() * parameter.elementBytes());
    }

    private static Bound pipe(Parameter parameter, Pipe pipe) {
        requireElements(parameter, pipe.type());
        if (pipe.packetBytes() != parameter.elementBytes()) {
            throw Codec.mismatch("its packets have " + parameter.elementBytes() + " bytes, but the pipe's have "
                    + pipe.packetBytes());
        }
        return new Handle(pipe.unwrap());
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
