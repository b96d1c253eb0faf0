package dev.cruller.backend.analysis;

import dev.cruller.backend.launch.Extent;
import dev.cruller.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bounds of the ids from which {@link Interval}s start, and the intervals that have been found since. */
public final class IdLimits {
    private static final Extent UNBOUNDED = new Extent(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

    /** Vector code runs only ranges whose ids stay below this, so that it can compare them in 32 bits. */
    public static final long ID_LIMIT = Integer.MAX_VALUE - 8192L;

    /** Holds for any launch. It remembers nothing, so that threads can share it. */
    public static final IdLimits NONE = new IdLimits(UNBOUNDED, new Extent(4096, 4096, 4096), UNBOUNDED, null);

    private final Extent global;
    private final Extent local;
    private final Extent groups;
    private final @Nullable Map<Value, Interval> found;

    /** In each dimension, the global ids, the local ids and the group ids stay below these. */
    public IdLimits(Extent global, Extent local, Extent groups) {
        this(global, local, groups, new HashMap<>());
    }

    private IdLimits(Extent global, Extent local, Extent groups, @Nullable Map<Value, Interval> found) {
        this.global = global;
        this.local = local;
        this.groups = groups;
        this.found = found;
    }

    public Extent global() {
        return global;
    }

    public Extent local() {
        return local;
    }

    public Extent groups() {
        return groups;
    }

    boolean remembers() {
        return found != null;
    }

    @Nullable
    Interval recall(Value value) {
        return found == null ? null : found.get(value);
    }

    Interval remember(Value value, Interval interval) {
        if (found != null) {
            found.put(value, interval);
        }
        return interval;
    }
}
