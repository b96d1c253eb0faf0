package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_INVALID_VALUE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ACCESS_NONE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ACCESS_QUALIFIER;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ACCESS_READ_ONLY;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ACCESS_READ_WRITE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_CONSTANT;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_GLOBAL;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_LOCAL;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_PRIVATE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_ADDRESS_QUALIFIER;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_NAME;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_CONST;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_NAME;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_NONE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_PIPE;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_QUALIFIER;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_RESTRICT;
import static dev.cruller.runtime.Cl.CL_KERNEL_ARG_TYPE_VOLATILE;
import static dev.cruller.runtime.Cl.CL_KERNEL_COMPILE_NUM_SUB_GROUPS;
import static dev.cruller.runtime.Cl.CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_COMPILE_WORK_GROUP_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_GLOBAL_WORK_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_LOCAL_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT;
import static dev.cruller.runtime.Cl.CL_KERNEL_MAX_NUM_SUB_GROUPS;
import static dev.cruller.runtime.Cl.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
import static dev.cruller.runtime.Cl.CL_KERNEL_PRIVATE_MEM_SIZE;
import static dev.cruller.runtime.Cl.CL_KERNEL_SPILL_MEM_SIZE_INTEL;
import static dev.cruller.runtime.Cl.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
import static dev.cruller.runtime.Cl.CL_KERNEL_WORK_GROUP_SIZE;

import dev.cruller.ir.KernelParameter;
import dev.cruller.runtime.objects.ClKernel;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.profile.Limit;
import java.util.List;

/** The answers about a kernel's parameters, work-groups and sub-groups. */
final class KernelInfo {
    private KernelInfo() {}

    static Info ofParameter(KernelParameter parameter, int name) {
        return switch (name) {
            case CL_KERNEL_ARG_NAME -> new Info.Text(parameter.name());
            case CL_KERNEL_ARG_TYPE_NAME -> new Info.Text(parameter.typeName());
            case CL_KERNEL_ARG_ADDRESS_QUALIFIER ->
                new Info.Int32(
                        switch (parameter.space()) {
                            case GLOBAL, GENERIC -> CL_KERNEL_ARG_ADDRESS_GLOBAL;
                            case CONSTANT -> CL_KERNEL_ARG_ADDRESS_CONSTANT;
                            case LOCAL -> CL_KERNEL_ARG_ADDRESS_LOCAL;
                            case PRIVATE -> CL_KERNEL_ARG_ADDRESS_PRIVATE;
                        });
            case CL_KERNEL_ARG_ACCESS_QUALIFIER ->
                new Info.Int32(
                        switch (parameter.access()) {
                            case NONE -> CL_KERNEL_ARG_ACCESS_NONE;
                            case READ_ONLY -> CL_KERNEL_ARG_ACCESS_READ_ONLY;
                            case WRITE_ONLY -> CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
                            case READ_WRITE -> CL_KERNEL_ARG_ACCESS_READ_WRITE;
                        });
            case CL_KERNEL_ARG_TYPE_QUALIFIER -> new Info.Int64(qualifiers(parameter));
            default -> throw Rules.unknownQuery("a kernel's parameter", name);
        };
    }

    static Info ofGroups(ClKernel kernel, ClKernel.Variant variant, int name) {
        List<Long> required = variant.signature().requiredLocalSize();
        return switch (name) {
            case CL_KERNEL_WORK_GROUP_SIZE -> new Info.Int64(largestGroup(variant));
            case CL_KERNEL_COMPILE_WORK_GROUP_SIZE ->
                required.isEmpty() ? Info.sizes(0, 0, 0) : new Info.Int64s(required);
            case CL_KERNEL_LOCAL_MEM_SIZE -> new Info.Int64(variant.localBytes(kernel.arguments()));
            case CL_KERNEL_PRIVATE_MEM_SIZE -> new Info.Int64(variant.code().privateMemorySize());
            case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE ->
                new Info.Int64(limit(variant, Limit.PREFERRED_WORK_GROUP_SIZE_MULTIPLE));
            case CL_KERNEL_SPILL_MEM_SIZE_INTEL -> new Info.Int64(0);
            case CL_KERNEL_GLOBAL_WORK_SIZE -> {
                Rules.require(kernel.isBuiltIn(), CL_INVALID_VALUE, "only a built-in kernel has a largest global size");
                yield Info.sizes(limit(variant, Limit.IMAGE2D_MAX_WIDTH), limit(variant, Limit.IMAGE2D_MAX_HEIGHT), 1);
            }
            default -> throw Rules.unknownQuery("a kernel's work-groups", name);
        };
    }

    static Info ofSubGroups(ClKernel.Variant variant, int name, long[] input, long outputSize) {
        int size = variant.subGroupSize();
        return switch (name) {
            case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE -> {
                groupSize(input);
                yield new Info.Int64(size);
            }
            case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE -> new Info.Int64(Math.ceilDiv(groupSize(input), size));
            case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT -> localSizeFor(variant, input, outputSize);
            case CL_KERNEL_MAX_NUM_SUB_GROUPS -> new Info.Int64(Math.ceilDiv(largestGroup(variant), size));
            case CL_KERNEL_COMPILE_NUM_SUB_GROUPS -> new Info.Int64(0);
            case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL ->
                new Info.Int64(variant.signature().requiredSubGroupSize());
            default -> throw Rules.unknownQuery("a kernel's sub-groups", name);
        };
    }

    private static long largestGroup(ClKernel.Variant variant) {
        List<Long> required = variant.signature().requiredLocalSize();
        long most = limit(variant, Limit.MAX_WORK_GROUP_SIZE);
        long product = 1;
        for (long size : required) {
            product *= Math.min(size, most);
        }
        return required.isEmpty() ? most : Math.min(product, most);
    }

    private static long limit(ClKernel.Variant variant, Limit limit) {
        return variant.device().platform().profile().get(limit);
    }

    private static long groupSize(long[] local) {
        Rules.require(local.length >= 1 && local.length <= 3, CL_INVALID_VALUE, "the input must be 1 to 3 sizes");
        long product = 1;
        for (long size : local) {
            product *= size;
        }
        return product;
    }

    /** Zeros if no local size gives that many whole sub-groups. */
    private static Info localSizeFor(ClKernel.Variant variant, long[] input, long outputSize) {
        Rules.require(input.length == 1, CL_INVALID_VALUE, "the input must be one count of sub-groups");
        long[] sizes = new long[outputSize <= 0 ? 3 : Math.clamp(outputSize / Long.BYTES, 1, 3)];
        List<Long> required = variant.signature().requiredLocalSize();
        long count = input[0];
        if (count < 1 || count > limit(variant, Limit.MAX_WORK_GROUP_SIZE) / variant.subGroupSize()) {
            return Info.sizes(sizes);
        }
        long items = count * variant.subGroupSize();
        long product = 1;
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = !required.isEmpty() ? required.get(i) : i == 0 ? items : 1;
            product *= sizes[i];
        }
        boolean possible = product == items && (required.isEmpty() || product == largestGroup(variant));
        return Info.sizes(possible ? sizes : new long[sizes.length]);
    }

    private static long qualifiers(KernelParameter parameter) {
        long bits = parameter.kind() == KernelParameter.Kind.PIPE ? CL_KERNEL_ARG_TYPE_PIPE : CL_KERNEL_ARG_TYPE_NONE;
        for (KernelParameter.Qualifier qualifier : parameter.qualifiers()) {
            bits |= switch (qualifier) {
                case CONST -> CL_KERNEL_ARG_TYPE_CONST;
                case RESTRICT -> CL_KERNEL_ARG_TYPE_RESTRICT;
                case VOLATILE -> CL_KERNEL_ARG_TYPE_VOLATILE;
            };
        }
        return bits;
    }
}
