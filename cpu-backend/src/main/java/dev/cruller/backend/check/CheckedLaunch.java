package dev.cruller.backend.check;

import dev.cruller.backend.footprint.RaceProof;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Counts;
import dev.cruller.backend.launch.DeviceSide;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.Touched;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.launch.Violation;
import dev.cruller.backend.trace.Tracer;
import dev.cruller.findings.Check;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.Location;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One launch with checks on: what its monitors share. Safe for several threads. */
public final class CheckedLaunch implements AutoCloseable {

    private record Kind(Check check, Set<Location> places) {}

    final CheckPlan plan;
    final KernelSignature kernel;
    final Launch launch;
    final Checking checking;
    final @Nullable Tracer tracer;
    /** Null unless accesses are compared with those of other launches. */
    final @Nullable FamilyHistory family;

    private final RaceProof.@Nullable Racing racing;
    final Stamps stamps;
    final StampPages pages = new StampPages();
    final AtomicOrdering.Shared atomics = new AtomicOrdering.Shared();

    final @Nullable SharedArguments sharedArguments;

    private final Set<Kind> reported = new HashSet<>();
    private final Map<List<Long>, Touched> touched;
    private final long[] counts;
    /** The origins that earlier launches left in memory. Their numbers follow those of the plan. */
    private final List<ValueOrigin> inherited = new CopyOnWriteArrayList<>();

    public CheckedLaunch(CheckPlan plan, KernelSignature kernel, Launch launch, @Nullable Tracer tracer) {
        this.tracer = tracer;
        this.plan = plan;
        this.kernel = kernel;
        this.launch = launch;
        checking = Objects.requireNonNull(launch.checking());
        FamilyHistory history = launch.deviceSide() instanceof DeviceSide device ? device.history() : null;
        touched = history == null ? new LinkedHashMap<>() : history.touched();
        family = plan.watchesFamily() ? history : null;
        if (family != null) {
            family.setReach(plan.reach());
        }
        racing = plan.racing(launch);
        stamps = new Stamps(launch.range(), plan.pointCount());
        counts = new long[counterCount()];
        sharedArguments = plan.followsSharing() ? new SharedArguments(this) : null;
        for (int i = 0; i < launch.arguments().size(); i++) {
            if (plan.mayLeaveUnset(i)) {
                checking.setBytes().giveFlags(launch.arguments().get(i).memory());
            }
        }
    }

    /** Whether the race check must see the accesses to an object. */
    boolean mayRace(int object) {
        return racing != null && (racing.reaches(object) || plan.watchesFamily());
    }

    synchronized int inherit(ValueOrigin origin) {
        if (!inherited.contains(origin)) {
            inherited.add(origin);
        }
        return plan.origins().size() + inherited.indexOf(origin);
    }

    ValueOrigin origin(int number) {
        int own = plan.origins().size();
        return number < own ? plan.origins().get(number) : inherited.get(number - own);
    }

    int counterCount() {
        return plan.counters() instanceof SourceCounters counters ? counters.size() : 0;
    }

    synchronized void add(long[] more) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += more[i];
        }
    }

    synchronized void add(Touched more) {
        MemorySegment allocation = more.allocation();
        if (touched.putIfAbsent(List.of(allocation.address(), allocation.byteSize()), more) instanceof Touched known) {
            known.absorb(more);
        }
    }

    /** Passes a violation on, unless one of the same check at the same places came before. */
    void report(
            Check check,
            Location location,
            Extent workItem,
            String object,
            String description,
            Violation.@Nullable Related related) {
        report(new Violation(check, kernel.title(), location, workItem, object, description, related));
    }

    void report(Violation violation) {
        Location location = violation.location();
        Location other = violation.related() instanceof Violation.Related related ? related.location() : location;
        synchronized (this) {
            if (!reported.add(new Kind(
                    violation.check(), new HashSet<>(List.of(location.withoutCalls(), other.withoutCalls()))))) {
                return;
            }
        }
        checking.found().accept(violation);
    }

    /** Whether a check has found anything at a place, with any second one. */
    synchronized boolean hasReported(Check check, Location location) {
        return reported.stream()
                .anyMatch(kind -> kind.check() == check && kind.places().contains(location.withoutCalls()));
    }

    Extent workItem(long group, int item) {
        return launch.range().workItem(group, item);
    }

    /** Hands over what was gathered. Every monitor must be closed. */
    @Override
    public synchronized void close() {
        pages.recycle();
        if (sharedArguments != null) {
            sharedArguments.endLaunch();
        }
        if (plan.counters() instanceof SourceCounters counters
                && checking.counted() instanceof Consumer<Counts> counted) {
            counted.accept(counters.read(counts));
        }
        if (checking.touched() instanceof Consumer<List<Touched>> consumer) {
            consumer.accept(List.copyOf(touched.values()));
        }
    }
}
