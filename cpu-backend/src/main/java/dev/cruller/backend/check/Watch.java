package dev.cruller.backend.check;

import dev.cruller.backend.launch.ByteFlags;
import dev.cruller.backend.launch.Check;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.Violation;
import dev.cruller.frontend.ir.KernelSignature;
import dev.cruller.frontend.ir.Location;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the monitors of one launch share. Safe for several threads. */
public final class Watch implements AutoCloseable {
    private record Span(long address, long size) {}

    private record Kind(Check check, Set<Location> places) {}

    final Plan plan;
    final KernelSignature kernel;
    final Launch launch;
    final Checking checking;
    final Stamps stamps;
    final Pages pages = new Pages();
    final Handovers.Shared handovers = new Handovers.Shared();

    private final Set<Kind> reported = new HashSet<>();
    private final Map<Span, Touched> touched = new LinkedHashMap<>();
    private final long[] counts;

    public Watch(Plan plan, KernelSignature kernel, Launch launch) {
        this.plan = plan;
        this.kernel = kernel;
        this.launch = launch;
        checking = Objects.requireNonNull(launch.checking());
        stamps = new Stamps(launch.range(), plan.pointCount());
        counts = new long[counterCount()];
    }

    int counterCount() {
        return plan.counters() instanceof Counters counters ? counters.size() : 0;
    }

    synchronized void add(long[] more) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += more[i];
        }
    }

    synchronized Touched touched(MemorySegment allocation) {
        return touched.computeIfAbsent(
                new Span(allocation.address(), allocation.byteSize()),
                _ -> new Touched(
                        allocation, new ByteFlags(allocation), new ByteFlags(allocation), new ByteFlags(allocation)));
    }

    /** Passes a violation on, unless one of the same check at the same places came before. */
    void report(
            Check check,
            Location location,
            Extent workItem,
            String object,
            String description,
            Violation.@Nullable Related related) {
        Set<Location> places = new HashSet<>(List.of(location, related == null ? location : related.location()));
        synchronized (this) {
            if (!reported.add(new Kind(check, places))) {
                return;
            }
        }
        checking.found().accept(new Violation(check, kernel.name(), location, workItem, object, description, related));
    }

    /** The global id of a work-item, from the linear ids of its group and of itself in the group. */
    Extent workItem(long group, int item) {
        NdRange range = launch.range();
        long[] id = new long[3];
        long groups = group;
        long items = item;
        for (int d = 0; d < 3; d++) {
            long first = groups % range.groups(d) * range.local().get(d);
            long size = Math.min(range.local().get(d), range.global().get(d) - first);
            id[d] = range.offset().get(d) + first + items % size;
            groups /= range.groups(d);
            items /= size;
        }
        return new Extent(id[0], id[1], id[2]);
    }

    /** Hands over what was gathered. Every monitor must be closed. */
    @Override
    public synchronized void close() {
        pages.recycle();
        if (plan.counters() instanceof Counters counters && checking.counted() instanceof Consumer<Counts> counted) {
            counted.accept(counters.read(counts));
        }
        if (checking.touched() instanceof Consumer<List<Touched>> consumer) {
            consumer.accept(List.copyOf(touched.values()));
        }
    }
}
