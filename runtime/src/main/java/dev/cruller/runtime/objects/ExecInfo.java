package dev.cruller.runtime.objects;

import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.LongStream;

/**
 * What the host has told a kernel with clSetKernelExecInfo.
 *
 * @param values the addresses under each name; a flag is an empty list, or a list of one if it is raised
 * @param isUnlimited whether all memory counts as declared, as it does in the Java API
 */
public record ExecInfo(Map<Integer, NavigableSet<Long>> values, boolean isUnlimited) {
    public static final ExecInfo NONE = new ExecInfo(Map.of(), false);
    public static final ExecInfo UNLIMITED = new ExecInfo(Map.of(), true);

    /** A copy in which a name has these values in place of its old ones. Zeros are left out. */
    public ExecInfo with(int name, long... words) {
        NavigableSet<Long> set = new TreeSet<>();
        LongStream.of(words).filter(word -> word != 0).forEach(set::add);
        Map<Integer, NavigableSet<Long>> changed = new HashMap<>(values);
        changed.put(name, Collections.unmodifiableNavigableSet(set));
        return new ExecInfo(Map.copyOf(changed), isUnlimited);
    }

    public NavigableSet<Long> get(int name) {
        return values.getOrDefault(name, Collections.emptyNavigableSet());
    }

    /** Whether an address under a name lies in an allocation or at its end. */
    public boolean pointsInto(int name, MemorySegment allocation) {
        return get(name).ceiling(allocation.address()) instanceof Long address
                && address - allocation.address() <= allocation.byteSize();
    }
}
