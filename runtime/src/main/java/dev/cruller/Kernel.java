package dev.cruller;

import dev.cruller.backend.CpuKernel;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.findings.files.FileFailures;
import dev.cruller.ir.KernelParameter;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Kernels;
import dev.cruller.runtime.capture.SavedLaunch;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.ClKernel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A kernel of a built program. It keeps no arguments between launches, so threads may share it.
 *
 * <table class="striped">
 * <caption>What each kind of parameter takes</caption>
 * <tr><th>Parameter<th>Argument
 * <tr><td>integer<td>any Java integer whose value is in its range; for {@code ulong}, any {@code long}, as bits
 * <tr><td>{@code float}, {@code double}<td>any number that it holds exactly
 * <tr><td>{@code half}<td>a {@code float}, which is rounded
 * <tr><td>vector<td>an array or a record with a value for each component
 * <tr><td>struct<td>a record whose components have the names of its members
 * <tr><td>any of these<td>a {@link MemorySegment} with its bytes
 * <tr><td>{@code global} or {@code constant} pointer<td>a {@link Buffer}, {@link SharedMemory} or a slice of its
 *     segment, {@code null}, or Java memory: an array of primitives or records, an NIO buffer or a segment
 * <tr><td>{@code local} pointer<td>a {@link Local}
 * <tr><td>image, sampler, pipe<td>an {@link Image}, {@link Sampler} or {@link Pipe}
 *   <tr><td>{@code queue_t}<td>a {@link DeviceQueue}
 * </table>
 */
public final class Kernel {
    private final Owned<ClKernel> kernel;
    private final String name;
    private final List<Parameter> parameters;

    Kernel(Owned<ClKernel> kernel) {
        this.kernel = kernel;
        name = kernel.get().signature().name();
        List<Parameter> declared = new ArrayList<>();
        for (KernelParameter parameter : kernel.get().signature().parameters()) {
            declared.add(new Parameter(parameter));
        }
        parameters = List.copyOf(declared);
    }

    /**
     * Runs the kernel on the {@linkplain Context#queue context's queue} and waits for it. Java memory is copied in
     * before the launch and, unless the parameter points to {@code const}, copied back after one that succeeds.
     *
     * @param arguments one for each parameter, as in the table above
     * @return which code ran, and why
     * @throws KernelFaultException if a work-item does something wrong, such as an access out of bounds
     */
    public Execution run(Range range, @Nullable Object... arguments) {
        try (LaunchArguments bound = LaunchArguments.blocking(this, arguments)) {
            Event event = context().queue().launchAndWait(this, range, bound);
            bound.copyBack();
            return event.execution();
        }
    }

    /**
     * Saves a launch in a file without running it, for {@code cruller debug} or {@link Capture}. It first waits for the
     * {@linkplain Context#queue context's queue}.
     *
     * @throws UncheckedIOException if the file cannot be written
     */
    public Capture capture(Path file, Range range, @Nullable Object... arguments) {
        context().queue().finish();
        try (LaunchArguments bound = LaunchArguments.blocking(this, arguments);
                Arena arena = Arena.ofConfined()) {
            Command.KernelLaunch launch = (Command.KernelLaunch)
                    Calls.get(() -> range.launch(context().queue().unwrap(), this, bound.list()));
            if (unwrap().isBuiltIn()) {
                throw new OpenClException(Cl.CL_INVALID_KERNEL, "a built-in kernel cannot be captured");
            }
            new SavedLaunch(launch, null, arena).write(file, "it was saved before it ran");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + FileFailures.reason(e), e);
        }
        return Capture.read(file);
    }

    /**
     * Says where the value that a launch gives an element comes from, as {@link Capture#explain(String)} does. The launch
     * runs on a copy, so its arguments stay as they are.
     */
    public String explain(String element, Range range, @Nullable Object... arguments) {
        return DebugSession.withTemporaryFile(
                file -> capture(file, range, arguments).explain(element));
    }

    /** The kernel's name. */
    public String name() {
        return name;
    }

    /** The parameters, in order. */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** The parameter with this name. */
    public Parameter parameter(String name) {
        for (Parameter parameter : parameters) {
            if (parameter.name().equals(name)) {
                return parameter;
            }
        }
        throw new OpenClException(Cl.CL_INVALID_ARG_INDEX, "there is no parameter '" + name + "' in " + this);
    }

    /** The attributes in the source, such as {@code reqd_work_group_size(8,1,1)}, separated by spaces. */
    public String attributes() {
        return kernel.get().signature().attributes();
    }

    /** The most work-items in a work-group. */
    public int maxWorkGroupSize() {
        ClDevice device = context().unwrap().devices().getFirst();
        return (int) Calls.number(() -> Kernels.workGroupInfo(kernel.get(), device, Cl.CL_KERNEL_WORK_GROUP_SIZE));
    }

    /** The bytes of the {@code local} variables that the source declares. */
    public long localMemoryBytes() {
        return Calls.get(() -> kernel.get().code().localMemorySize());
    }

    /** The bytes of private memory that a work-item needs. */
    public long privateMemoryBytes() {
        return Calls.get(() -> kernel.get().code().privateMemorySize());
    }

    /** The names of the compiler's passes, in the order in which they run. They may change with any release. */
    public static List<String> passes() {
        return CpuKernel.passes();
    }

    /**
     * The compiler's intermediate representation after one of the {@link #passes}, for people to read. A pass that adds
     * checks is shown with all of them.
     *
     * @throws IllegalArgumentException if there is no such pass, or the kernel is past a limit
     */
    public String ir(String pass) {
        try {
            return Calls.get(() -> kernel.get().code().dump(pass));
        } catch (NoCodeException e) {
            throw new IllegalArgumentException("kernel " + name() + ": " + e.getMessage(), e);
        }
    }

    /** The size of a work-group, in each dimension, that a launch on this range gets. */
    public long[] localSize(Range range) {
        return Calls.get(() -> range.localSize(context().queue().unwrap(), kernel.get()));
    }

    /** The size of a full sub-group in a launch on this range. */
    public int subGroupSize(Range range) {
        ClDevice device = context().unwrap().devices().getFirst();
        return (int) Calls.number(() -> Kernels.subGroupInfo(
                kernel.get(), device, Cl.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, localSize(range), Long.BYTES));
    }

    /** The kernel's declaration, such as {@code scale(global float* a, float k)}. */
    @Override
    public String toString() {
        return parameters.stream().map(Parameter::toString).collect(Collectors.joining(", ", name + "(", ")"));
    }

    ClKernel unwrap() {
        return kernel.get();
    }

    Context context() {
        return kernel.context();
    }

    void release() {
        kernel.close();
    }
}
