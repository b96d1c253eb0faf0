package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_MUTABLE_KHR;
import static dev.cruller.runtime.Cl.CL_COMMAND_NDRANGE_KERNEL;
import static dev.cruller.runtime.Cl.CL_INVALID_MUTABLE_COMMAND_KHR;
import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ARGUMENTS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ASSERTS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_DIMENSIONS_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_KERNEL_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR;
import static dev.cruller.runtime.Cl.CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR;

import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.command.Command;
import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ExecInfo;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import dev.cruller.runtime.scheduling.ClMutableCommand;
import dev.cruller.runtime.scheduling.ClQueue;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Records launches in command buffers, and changes them as {@code cl_khr_command_buffer_mutable_dispatch} allows. */
public final class MutableCommands {
    public static final String EXTENSION = "cl_khr_command_buffer_mutable_dispatch";
    static final long ALL_FIELDS = CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR
            | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR
            | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR
            | CL_MUTABLE_DISPATCH_ARGUMENTS_KHR
            | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

    private MutableCommands() {}

    /** A change to one launch, which gets the launch as earlier changes have left it. */
    public record Update(ClMutableCommand command, UnaryOperator<LaunchRequest> change) {}

    /** An argument as clSetKernelArg takes it, or an entry as clSetKernelExecInfo does. */
    public record Assignment(int key, long size, MemorySegment value) {}

    /** A {@code cl_mutable_dispatch_config_khr}. A null size stays as it is. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes the sizes.
    public record DispatchConfig(
            List<Assignment> arguments,
            List<Assignment> svmArguments,
            List<Assignment> execInfo,
            long @Nullable [] offset,
            long @Nullable [] global,
            long @Nullable [] local) {}

    static long assertions(long bits) {
        Rules.knownFlags(bits, CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR, "assertions about launches");
        return bits;
    }

    /** clCommandNDRangeKernelKHR. The command belongs to the buffer. */
    public static ClMutableCommand record(
            ClCommandBuffer buffer, long[] properties, LaunchRequest request, List<Integer> syncPoints) {
        ClQueue queue = CommandBuffers.recordingQueue(buffer);
        PropertyList list = buffer.context().target().has(EXTENSION)
                ? new PropertyList(
                        properties,
                        CL_INVALID_VALUE,
                        CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR,
                        CL_MUTABLE_DISPATCH_ASSERTS_KHR)
                : new PropertyList(properties, CL_INVALID_VALUE);
        long fields = list.get(CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR, ALL_FIELDS);
        Rules.knownFlags(fields, ALL_FIELDS, "updatable fields");
        boolean limitsGroups = (buffer.assertions() | assertions(list.get(CL_MUTABLE_DISPATCH_ASSERTS_KHR, 0))) != 0;
        Rules.require(
                !limitsGroups || request.local() != null,
                CL_INVALID_VALUE,
                "CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR needs a local size");
        boolean mayDefer = (fields & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR) != 0
                && (buffer.has(CL_COMMAND_BUFFER_MUTABLE_KHR) || list.has(CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR));
        RecordedCommand.Dispatch work = check(queue, request, mayDefer);
        long mostGroups = limitsGroups ? groups(Launches.range(queue, request)) : Long.MAX_VALUE;
        ClMutableCommand command = new ClMutableCommand(
                buffer,
                CommandBuffers.add(buffer, work, syncPoints),
                new ClMutableCommand.Terms(Info.sizes(properties), fields, mostGroups));
        buffer.own(command);
        return command;
    }

    private static RecordedCommand.Dispatch check(ClQueue queue, LaunchRequest request, boolean mayLackArguments) {
        if (mayLackArguments && !request.hasAllArguments()) {
            Launches.range(queue, request);
            Launches.checkNotFreed(request.kernel(), request.arguments());
            return new RecordedCommand.Dispatch(request, null);
        }
        Command command = Launches.ndRange(queue, request);
        return new RecordedCommand.Dispatch(request, request.isChangeable() ? null : command);
    }

    /** The update that a C host describes. The function gives the live object for a handle, or null. */
    public static Update update(
            ClMutableCommand command, DispatchConfig config, LongFunction<@Nullable ClObject> handles) {
        return new Update(command, old -> {
            allow(command, config.offset() != null, CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, "GLOBAL_OFFSET");
            allow(command, config.global() != null, CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, "GLOBAL_SIZE");
            allow(command, config.local() != null, CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, "LOCAL_SIZE");
            allow(
                    command,
                    !config.arguments().isEmpty() || !config.svmArguments().isEmpty(),
                    CL_MUTABLE_DISPATCH_ARGUMENTS_KHR,
                    "ARGUMENTS");
            allow(command, !config.execInfo().isEmpty(), CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, "EXEC_INFO");
            ClKernel kernel = old.kernel();
            List<@Nullable BoundArgument> arguments = new ArrayList<>(old.arguments());
            for (Assignment argument : config.arguments()) {
                BoundArgument bound =
                        KernelArguments.of(kernel, argument.key(), argument.size(), argument.value(), handles);
                arguments.set(argument.key(), bound);
            }
            for (Assignment argument : config.svmArguments()) {
                BoundArgument bound = KernelArguments.svm(
                        kernel, argument.key(), argument.value().address());
                arguments.set(argument.key(), bound);
            }
            ExecInfo execInfo = old.execInfo();
            for (Assignment entry : config.execInfo()) {
                execInfo = Kernels.withExecInfo(kernel.context(), execInfo, entry.key(), entry.size(), entry.value());
            }
            return new LaunchRequest(
                    kernel,
                    arguments,
                    execInfo,
                    old.dimensions(),
                    config.offset() == null ? old.offset() : config.offset(),
                    config.global() == null ? old.global() : config.global(),
                    config.local() == null ? old.local() : config.local());
        });
    }

    private static void allow(ClMutableCommand command, boolean changes, long field, String name) {
        if (changes && (command.terms().fields() & field) == 0) {
            throw new ClException(
                    CL_INVALID_OPERATION, "the launch was recorded without CL_MUTABLE_DISPATCH_" + name + "_KHR");
        }
    }

    /** Refuses a number of dimensions that is not the launch's own. */
    public static void checkDimensions(ClMutableCommand command, int dimensions) {
        int recorded = command.request().dimensions();
        if (dimensions != recorded) {
            throw new ClException(
                    CL_INVALID_OPERATION,
                    "the launch was recorded with " + recorded + " dimensions, and cannot have " + dimensions);
        }
    }

    /** Makes all the updates or none. Runs that have been enqueued stay as they were. */
    public static void apply(ClCommandBuffer buffer, List<Update> updates) {
        buffer.checkAlive();
        buffer.context().require(EXTENSION);
        Rules.require(buffer.isFinalized(), CL_INVALID_OPERATION, "the command buffer has not been finalized");
        Rules.require(
                buffer.has(CL_COMMAND_BUFFER_MUTABLE_KHR),
                CL_INVALID_OPERATION,
                "the command buffer was made without CL_COMMAND_BUFFER_MUTABLE_KHR");
        List<ClObject> replaced = new ArrayList<>();
        synchronized (buffer) {
            Map<ClMutableCommand, LaunchRequest> changed = new LinkedHashMap<>();
            for (Update update : updates) {
                ClMutableCommand command = update.command();
                Rules.require(
                        command.buffer().equals(buffer),
                        CL_INVALID_MUTABLE_COMMAND_KHR,
                        "the command belongs to another command buffer");
                changed.put(command, update.change().apply(changed.getOrDefault(command, command.request())));
            }
            Map<Integer, RecordedCommand.Work> checked = new HashMap<>();
            changed.forEach((command, request) -> {
                checkRange(command, request);
                checked.put(command.number(), check(buffer.queue(), request, true));
            });
            checked.forEach((number, work) -> replaced.addAll(buffer.replace(number, work)));
        }
        replaced.forEach(ClObject::drop);
    }

    /** More work-groups than were asserted are undefined, and a driver may drop them. */
    private static void checkRange(ClMutableCommand command, LaunchRequest request) {
        checkDimensions(command, request.dimensions());
        Rules.require(
                isUniform(request) == isUniform(command.request()),
                CL_INVALID_OPERATION,
                "the update changes whether the local size divides the global size");
        long groups = groups(Launches.range(command.buffer().queue(), request));
        if (groups > command.terms().mostGroups()) {
            throw new ClException(
                    CL_INVALID_OPERATION,
                    "the update gives the launch " + groups + " work-groups, but it was recorded with "
                            + command.terms().mostGroups()
                            + " and CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR");
        }
    }

    /** A local size that is left to the device counts as uniform, and one that is zero is refused later. */
    private static boolean isUniform(LaunchRequest request) {
        long[] global = request.global();
        long[] local = request.local();
        return global == null
                || local == null
                || IntStream.range(0, request.dimensions()).allMatch(i -> local[i] == 0 || global[i] % local[i] == 0);
    }

    private static long groups(NdRange range) {
        return range.groups(0) * range.groups(1) * range.groups(2);
    }

    public static Info info(ClMutableCommand command, int name) {
        command.checkAlive();
        LaunchRequest request = command.request();
        return switch (name) {
            case CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR ->
                new Info.Handle(command.buffer().queue());
            case CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR -> new Info.Handle(command.buffer());
            case CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR -> new Info.Int32(CL_COMMAND_NDRANGE_KERNEL);
            case CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR -> command.terms().properties();
            case CL_MUTABLE_DISPATCH_KERNEL_KHR -> new Info.Handle(request.kernel());
            case CL_MUTABLE_DISPATCH_DIMENSIONS_KHR -> new Info.Int32(request.dimensions());
            case CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR -> sizes(request, request.offset());
            case CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR -> sizes(request, request.global());
            case CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR -> sizes(request, request.local());
            default -> throw Rules.unknownQuery("a mutable command", name);
        };
    }

    private static Info sizes(LaunchRequest request, long @Nullable [] given) {
        return Info.sizes(given == null ? new long[request.dimensions()] : given);
    }
}
