package dev.cruller.runtime.command;

import dev.cruller.backend.launch.Argument;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.Space;
import dev.cruller.ir.Variable;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.ClMemory;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** A limit of the device's that a launch goes past. */
public record Excess(Limit limit, String description) {

    /** All that can be told before the launch runs. */
    public static List<Excess> of(Command.KernelLaunch launch) {
        Profile profile = launch.kernel().context().platform().profile();
        List<Excess> excesses = new ArrayList<>();
        needs(launch, profile).forEach((limit, needed) -> {
            if (needed > profile.get(limit)) {
                excesses.add(of(launch, limit, needed));
            }
        });
        long required = launch.variant().signature().requiredSubGroupSize();
        if (required != 0 && !profile.subGroupSizes().contains(required)) {
            excesses.add(new Excess(
                    Limit.SUB_GROUP_SIZE,
                    "kernel " + launch.kernel().signature().title() + " requires sub-groups of " + required
                            + ", and the device has those of " + profile.subGroupSizes()));
        }
        return excesses;
    }

    public static Excess of(Command.KernelLaunch launch, Limit limit, long needed) {
        ClKernel kernel = launch.kernel();
        return new Excess(
                limit,
                "kernel " + kernel.signature().title() + " needs " + needed + " " + unit(limit)
                        + ", and the device has "
                        + kernel.context().platform().profile().get(limit));
    }

    private static Map<Limit, Long> needs(Command.KernelLaunch launch, Profile profile) {
        Map<Limit, Long> needs = new EnumMap<>(Limit.class);
        needs.put(Limit.LOCAL_MEM_SIZE, launch.variant().localBytes(launch.arguments()));
        // A GPU has one constant memory for all, while the specification limits only each buffer.
        BinaryOperator<Long> constants = profile.sets(Limit.MAX_CONSTANT_BUFFER_SIZE) ? Long::sum : Math::max;
        Set<MemorySegment> constantBuffers = new HashSet<>();
        List<KernelParameter> parameters = launch.variant().signature().parameters();
        for (int i = 0; i < parameters.size(); i++) {
            Argument argument = launch.arguments().get(i).argument();
            needs.merge(
                    Limit.MAX_PARAMETER_SIZE,
                    argument instanceof Argument.Bytes bytes ? bytes.value().byteSize() : (long) Long.BYTES,
                    Long::sum);
            countedBy(parameters.get(i)).forEach(limit -> needs.merge(limit, 1L, Long::sum));
            if (parameters.get(i).space() == Space.CONSTANT
                    && argument instanceof Argument.Memory(MemorySegment object, long offset)
                    && constantBuffers.add(object)) {
                ClMemory buffer = launch.arguments().get(i).memory();
                needs.merge(
                        Limit.MAX_CONSTANT_BUFFER_SIZE,
                        buffer == null ? object.byteSize() - offset : buffer.size(),
                        constants);
            }
        }
        if (parameters.stream().noneMatch(parameter -> parameter.access() == KernelParameter.AccessMode.READ_WRITE)) {
            needs.remove(Limit.MAX_READ_WRITE_IMAGE_ARGS);
        }
        for (Variable variable : launch.variant().code().variables()) {
            switch (variable.space()) {
                case CONSTANT -> needs.merge(Limit.MAX_CONSTANT_BUFFER_SIZE, variable.size(), constants);
                case GLOBAL -> needs.merge(Limit.MAX_GLOBAL_VARIABLE_SIZE, variable.size(), Math::max);
                case PRIVATE -> needs.merge(Limit.MAX_PRIVATE_MEM_SIZE, variable.size(), Long::sum);
                default -> {}
            }
        }
        return needs;
    }

    private static List<Limit> countedBy(KernelParameter parameter) {
        if (parameter.kind().isImage()) {
            return switch (parameter.access()) {
                case WRITE_ONLY -> List.of(Limit.MAX_WRITE_IMAGE_ARGS, Limit.MAX_READ_WRITE_IMAGE_ARGS);
                case READ_WRITE -> List.of(Limit.MAX_READ_WRITE_IMAGE_ARGS);
                default -> List.of(Limit.MAX_READ_IMAGE_ARGS);
            };
        }
        return switch (parameter.kind()) {
            case SAMPLER -> List.of(Limit.MAX_SAMPLERS);
            case PIPE -> List.of(Limit.MAX_PIPE_ARGS);
            default -> parameter.space() == Space.CONSTANT ? List.of(Limit.MAX_CONSTANT_ARGS) : List.of();
        };
    }

    private static String unit(Limit limit) {
        return switch (limit) {
            case LOCAL_MEM_SIZE -> "bytes of local memory";
            case MAX_PRIVATE_MEM_SIZE -> "bytes of private memory for each work-item";
            case MAX_GLOBAL_VARIABLE_SIZE -> "bytes in one global variable";
            case PRINTF_BUFFER_SIZE -> "bytes or more for printf";
            case MAX_PARAMETER_SIZE -> "bytes of arguments";
            case MAX_CONSTANT_BUFFER_SIZE -> "bytes of constant memory";
            case MAX_CONSTANT_ARGS -> "constant buffers";
            case MAX_READ_IMAGE_ARGS -> "images to read";
            case MAX_WRITE_IMAGE_ARGS, MAX_READ_WRITE_IMAGE_ARGS -> "images to write";
            case MAX_SAMPLERS -> "samplers";
            case MAX_PIPE_ARGS -> "pipes";
            default -> limit.name();
        };
    }
}
