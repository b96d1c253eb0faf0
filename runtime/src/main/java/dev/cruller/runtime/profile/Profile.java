package dev.cruller.runtime.profile;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.runtime.memory.MachineMemory;
import java.util.Map;
import java.util.Set;

/**
 * The device that Cruller poses as.
 *
 * @param text the file that it was read from; empty for Cruller's own
 * @param name empty for Cruller's own, as is the vendor
 * @param modern whether it is an OpenCL 3.0 device, and not a 1.2 one
 * @param limits those that the file sets
 * @param hidden the extensions and features that it lacks
 */
public record Profile(
        String text,
        DeviceType type,
        String name,
        String vendor,
        boolean modern,
        Map<Limit, Long> limits,
        Extent itemSizes,
        Set<Capability> lacking,
        Set<String> hidden) {
    public static final Profile OWN = new Profile(
            "",
            DeviceType.CPU,
            "",
            "",
            true,
            Map.of(),
            new Extent(NdRange.MAX_GROUP_SIZE, NdRange.MAX_GROUP_SIZE, NdRange.MAX_GROUP_SIZE),
            Set.of(),
            Set.of());

    public long get(Limit limit) {
        Long set = limits.get(limit);
        if (set != null) {
            return set;
        }
        if (limit == Limit.GLOBAL_MEM_SIZE) {
            return Math.max(MachineMemory.globalSize(), limits.getOrDefault(Limit.MAX_MEM_ALLOC_SIZE, 0L));
        }
        return limit == Limit.MAX_MEM_ALLOC_SIZE ? Math.ceilDiv(get(Limit.GLOBAL_MEM_SIZE), 2) : limit.usual;
    }

    /** Whether the file sets a limit. Those that Cruller has no need for are enforced only then. */
    public boolean sets(Limit limit) {
        return limits.containsKey(limit);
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
        return new Profile(text, other, name, vendor, modern, limits, itemSizes, lacking, hidden);
    }
}
