package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;

import dev.cruller.backend.launch.Argument;
import dev.cruller.frontend.ir.KernelParameter;
import dev.cruller.frontend.ir.Space;
import dev.cruller.frontend.ir.Variable;
import dev.cruller.runtime.Binding;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClKernel;
import dev.cruller.runtime.profile.Limit;
import dev.cruller.runtime.profile.Profile;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Refuses a launch whose arguments need more than the device has. */
final class LaunchLimits {
    private LaunchLimits() {}

    static void check(ClKernel kernel, ClKernel.Variant variant, @Nullable Binding[] snapshot, List<Binding> bindings) {
        Profile profile = variant.device().platform().profile();
        require(variant, profile, Limit.LOCAL_MEM_SIZE, KernelInfo.localBytes(variant, snapshot));
        if (profile.limits().isEmpty()) {
            return;
        }
        Map<Limit, Long> needs = needs(variant.signature().parameters(), bindings);
        for (Variable variable : Objects.requireNonNull(
                        kernel.program().build(variant.device()).unit())
                .variables()) {
            if (variable.space() == Space.CONSTANT) {
                needs.merge(Limit.MAX_CONSTANT_BUFFER_SIZE, variable.size(), Math::max);
            }
        }
        for (Map.Entry<Limit, Long> need : needs.entrySet()) {
            if (profile.sets(need.getKey())) {
                require(variant, profile, need.getKey(), need.getValue());
            }
        }
    }

    private static Map<Limit, Long> needs(List<KernelParameter> parameters, List<Binding> bindings) {
        Map<Limit, Long> needs = new EnumMap<>(Limit.class);
        for (int i = 0; i < parameters.size(); i++) {
            KernelParameter parameter = parameters.get(i);
            Binding binding = bindings.get(i);
            long size = binding.value() instanceof Argument.Bytes bytes
                    ? bytes.value().byteSize()
                    : Long.BYTES;
            needs.merge(Limit.MAX_PARAMETER_SIZE, size, Long::sum);
            if (parameter.kind().isImage()) {
                boolean read = parameter.access() == KernelParameter.AccessMode.READ_ONLY;
                needs.merge(read ? Limit.MAX_READ_IMAGE_ARGS : Limit.MAX_WRITE_IMAGE_ARGS, 1L, Long::sum);
            } else if (parameter.kind() == KernelParameter.Kind.SAMPLER) {
                needs.merge(Limit.MAX_SAMPLERS, 1L, Long::sum);
            } else if (parameter.space() == Space.CONSTANT) {
                needs.merge(Limit.MAX_CONSTANT_ARGS, 1L, Long::sum);
                long bytes = binding.memory() == null ? 0 : binding.memory().size();
                needs.merge(Limit.MAX_CONSTANT_BUFFER_SIZE, bytes, Math::max);
            }
        }
        return needs;
    }

    private static void require(ClKernel.Variant variant, Profile profile, Limit limit, long needed) {
        if (needed > profile.get(limit)) {
            throw new ClException(
                    CL_OUT_OF_RESOURCES,
                    "kernel " + variant.signature().name() + " needs " + needed + " " + unit(limit)
                            + ", and the device has " + profile.get(limit));
        }
    }

    private static String unit(Limit limit) {
        return switch (limit) {
            case LOCAL_MEM_SIZE -> "bytes of local memory";
            case MAX_PARAMETER_SIZE -> "bytes of arguments";
            case MAX_CONSTANT_BUFFER_SIZE -> "bytes in one constant buffer";
            case MAX_CONSTANT_ARGS -> "constant buffers";
            case MAX_READ_IMAGE_ARGS -> "images to read";
            case MAX_WRITE_IMAGE_ARGS -> "images to write";
            case MAX_SAMPLERS -> "samplers";
            default -> limit.name();
        };
    }
}
