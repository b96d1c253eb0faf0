package dev.cruller.runtime.profile;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.runtime.memory.MachineMemory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * The device that Cruller poses as.
 *
 * @param text the file that it was read from; empty for Cruller's own
 * @param name empty for Cruller's own, as is the vendor
 * @param version OpenCL 1.2, 3.0 or 3.1
 * @param limits those that the file sets
 * @param hidden the extensions and features that it lacks
 * @param unlike how it differs from the real device that it was made from, in words; empty unless it was
 */
public record Profile(
        String text,
        DeviceType type,
        String name,
        String vendor,
        LanguageVersion version,
        Map<Limit, Long> limits,
        Extent itemSizes,
        Set<Capability> lacking,
        Set<String> hidden,
        String unlike) {
    public static final Profile OWN = new Profile(
            "",
            DeviceType.CPU,
            "",
            "",
            LanguageVersion.CL_3_1,
            Map.of(),
            new Extent(NdRange.MAX_GROUP_SIZE, NdRange.MAX_GROUP_SIZE, NdRange.MAX_GROUP_SIZE),
            Set.of(),
            Set.of(),
            "");

    public long get(Limit limit) {
        Long set = limits.get(limit);
        if (set != null) {
            return set;
        }
        if (limit == Limit.MAX_READ_WRITE_IMAGE_ARGS) {
            return get(Limit.MAX_WRITE_IMAGE_ARGS);
        }
        if (limit == Limit.GLOBAL_MEM_SIZE) {
            return Math.max(MachineMemory.globalSize(), limits.getOrDefault(Limit.MAX_MEM_ALLOC_SIZE, 0L));
        }
        return limit == Limit.MAX_MEM_ALLOC_SIZE ? Math.ceilDiv(get(Limit.GLOBAL_MEM_SIZE), 2) : limit.usual;
    }

    /** Whether the file sets a limit. Those that Cruller has no need for are otherwise left to a check. */
    public boolean sets(Limit limit) {
        return limits.containsKey(limit)
                || (limit == Limit.MAX_READ_WRITE_IMAGE_ARGS && sets(Limit.MAX_WRITE_IMAGE_ARGS));
    }

    /** Those that a kernel may require, smallest first. */
    public List<Long> subGroupSizes() {
        return LongStream.of(4, 8, 16, 32, get(Limit.SUB_GROUP_SIZE))
                .sorted()
                .distinct()
                .boxed()
                .toList();
    }

    /** Whether it is later than OpenCL 1.2. */
    public boolean modern() {
        return version != LanguageVersion.CL_1_2;
    }

    public boolean has(Capability capability) {
        return !lacking.contains(capability);
    }

    /** Whether an unsigned size is one that a single object may have. */
    public boolean allowsObject(long size) {
        return (sets(Limit.GLOBAL_MEM_SIZE) || sets(Limit.MAX_MEM_ALLOC_SIZE))
                ? size > 0 && size <= get(Limit.MAX_MEM_ALLOC_SIZE)
                : MachineMemory.allows(size);
    }

    public Profile withType(DeviceType other) {
        return new Profile(text, other, name, vendor, version, limits, itemSizes, lacking, hidden, unlike);
    }
}
