package dev.cruller.backend.check;

import dev.cruller.backend.footprint.RaceProof;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.FamilyHistory;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NoCodeException;
import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.backend.opt.Variant;
import dev.cruller.findings.Check;
import dev.cruller.ir.DataLayout;
import dev.cruller.ir.Detail;
import dev.cruller.ir.KernelSignature;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one version of a kernel watches, and what it takes for granted about the arguments so that it can checked less.
 * It is filled in while the kernel is instrumented, and only read afterwards.
 */
public final class CheckPlan {
    private final KernelSignature kernel;
    private final Set<Check> checks;
    private final @Nullable SourceCounters counters;
    private final boolean notesTouches;
    private final List<SourcePoint> points = new ArrayList<>();
    private final Map<SourcePoint, Integer> numbers = new HashMap<>();
    private final List<ValueOrigin> origins = new ArrayList<>();
    private final Map<ValueOrigin, Integer> originNumbers = new HashMap<>();
    private final BitSet leftUnset = new BitSet();
    private boolean leavesAnyUnset;
    private final BitSet written = new BitSet();
    private final BitSet takenAsSet = new BitSet();
    private final BitSet takenAsReadable = new BitSet();
    private final BitSet sharing = new BitSet();
    private final List<ImageCall> imageCalls = new ArrayList<>();
    private final List<Detail.Bounds> bounds = new ArrayList<>();
    private @Nullable RaceProof proof;
    private final BitSet hooked = new BitSet();
    private boolean hooksEveryGlobal;
    /** By the number of the object. */
    private transient volatile @Nullable Map<Integer, Padding> paddings;

    private boolean writesAnywhere;
    private boolean hasNarrowAtomics;
    private boolean enqueues;
    private FamilyHistory.Reach reach = FamilyHistory.Reach.ITEM;
    private @Nullable Extent largestGroup;

    public CheckPlan(KernelSignature kernel, Checking checking) {
        this.kernel = kernel;
        checks = Set.copyOf(checking.checks());
        counters = checking.counted() == null ? null : new SourceCounters();
        notesTouches = checking.touched() != null;
    }

    public boolean has(Check check) {
        return checks.contains(check);
    }

    public KernelSignature kernel() {
        return kernel;
    }

    /** Whether accesses are compared with each other, which also tells if the scope of an atomic is too narrow. */
    public boolean findsRaces() {
        return has(Check.RACES) || has(Check.EQUAL_WRITES) || hasNarrowAtomics;
    }

    public boolean findsUndefined() {
        return has(Check.VALUES) || has(Check.BENIGN_VALUES);
    }

    /** Whether any check follows values to their uses. */
    public boolean followsTaint() {
        return has(Check.UNSET) || has(Check.GROUPS) || findsUndefined();
    }

    /** Whether every access of global memory needs a hook, even one that cannot be at fault within the launch. */
    public boolean notesTouches() {
        return notesTouches || watchesFamily();
    }

    /** Whether it has those hooks in each launch that it suits. */
    public boolean alwaysNotesTouches() {
        return notesTouches() && !hooksEveryGlobal;
    }

    /** Whether accesses are compared with those of the kernels that enqueued this one, or that it enqueues. */
    public boolean watchesFamily() {
        return (enqueues || kernel.isBlock()) && (has(Check.RACES) || has(Check.EQUAL_WRITES));
    }

    public void noteEnqueues() {
        enqueues = true;
    }

    /** Notes that the kernel has a means to order accesses this far. */
    public void noteReach(FamilyHistory.Reach means) {
        reach = means.compareTo(reach) > 0 ? means : reach;
    }

    FamilyHistory.Reach reach() {
        return reach;
    }

    public @Nullable SourceCounters counters() {
        return counters;
    }

    public int number(SourcePoint point) {
        Integer known = numbers.putIfAbsent(point, points.size());
        if (known != null) {
            return known;
        }
        points.add(point);
        return points.size() - 1;
    }

    SourcePoint point(int number) {
        return points.get(number);
    }

    public int number(ImageCall call) {
        imageCalls.add(call);
        return imageCalls.size() - 1;
    }

    ImageCall imageCall(int number) {
        return imageCalls.get(number);
    }

    public int number(Detail.Bounds array) {
        bounds.add(array);
        return bounds.size() - 1;
    }

    Detail.Bounds bounds(int number) {
        return bounds.get(number);
    }

    int pointCount() {
        return points.size();
    }

    public int number(ValueOrigin origin) {
        return originNumbers.computeIfAbsent(origin, _ -> {
            if (origins.size() == Origins.COUNT / 2) {
                throw new NoCodeException("its checks would follow over " + origins.size() + " sources of values");
            }
            origins.add(origin);
            return origins.size() - 1;
        });
    }

    List<ValueOrigin> origins() {
        return origins;
    }

    /** Notes that the kernel may leave bytes unset through a parameter, or through any if it is negative. */
    public void noteLeftUnset(int parameter) {
        if (parameter < 0) {
            leavesAnyUnset = true;
        } else {
            leftUnset.set(parameter);
        }
    }

    boolean mayLeaveAnythingUnset() {
        return leavesAnyUnset || !leftUnset.isEmpty();
    }

    boolean mayLeaveUnset(int parameter) {
        return leavesAnyUnset || leftUnset.get(parameter);
    }

    /** Notes that the kernel may write through a parameter. */
    public void noteWritten(int parameter) {
        written.set(parameter);
    }

    /** Notes that the kernel may write global memory through a pointer whose object is not known. */
    public void noteWrittenAnywhere() {
        writesAnywhere = true;
    }

    /** Notes an atomic whose scope may not hold all the work-items that can reach its memory. */
    public void noteNarrowAtomic() {
        hasNarrowAtomics = has(Check.GROUPS);
    }

    public boolean hasNarrowAtomics() {
        return hasNarrowAtomics;
    }

    /** The plan then suits only launches whose work-groups are no larger than this one's. */
    public void takeGroupAsLargest(Launch launch) {
        largestGroup = launch.range().local();
    }

    /** The parameters that have {@link #rivals}. The plan suits only launches in which no others do. */
    public BitSet takeSharing(Launch launch) {
        for (int i = 0; i < launch.arguments().size(); i++) {
            sharing.set(i, !rivals(launch, i).isEmpty());
        }
        return sharing;
    }

    boolean followsSharing() {
        return !sharing.isEmpty();
    }

    /** The parameters whose memory overlaps that of one, where a check forbids it and the kernel may write either. */
    BitSet rivals(Launch launch, int parameter) {
        BitSet rivals = new BitSet(0);
        List<Argument> arguments = launch.arguments();
        for (int other = 0; other < arguments.size(); other++) {
            if (other != parameter
                    && (writesAnywhere || written.get(parameter) || written.get(other))
                    && arguments.get(parameter).overlaps(arguments.get(other))
                    && SharedArguments.rule(
                                    kernel.parameters().get(parameter),
                                    kernel.parameters().get(other))
                            instanceof Check rule
                    && has(rule)) {
                rivals.set(other);
            }
        }
        return rivals;
    }

    /** Says whether all bytes of an argument are set. If so, the plan suits only launches in which they are. */
    public boolean takeAsSet(Launch launch, int parameter) {
        takenAsSet.set(parameter, isSet(launch, parameter));
        return takenAsSet.get(parameter);
    }

    /** Says whether an argument may be read. If so, the plan suits only launches in which it may. */
    public boolean takeAsReadable(Launch launch, int parameter) {
        takenAsReadable.set(parameter, isReadable(launch, parameter));
        return takenAsReadable.get(parameter);
    }

    /** Says which accesses may race. The plan then suits only launches in which none may but these and some more. */
    public BitSet takeAsOnlyRacing(RaceProof accesses, Launch launch, BitSet more) {
        proof = accesses;
        hooked.or(more);
        hooked.or(racing(accesses, launch).accesses());
        return hooked;
    }

    /** Notes that every access of global memory has a hook, so the plan suits launches that note them and others. */
    public void noteEveryGlobalHooked() {
        hooksEveryGlobal = true;
    }

    /** Null if the launch is not checked for races. */
    RaceProof.@Nullable Racing racing(Launch launch) {
        return proof == null ? null : racing(proof, launch);
    }

    private RaceProof.Racing racing(RaceProof accesses, Launch launch) {
        return accesses.racing(launch, Variant.words(kernel, launch.arguments()));
    }

    Padding padding(int object, @Nullable DataLayout layout) {
        Map<Integer, Padding> known = paddings;
        if (known == null) {
            known = new ConcurrentHashMap<>();
            paddings = known;
        }
        return known.computeIfAbsent(object, _ -> new Padding(layout));
    }

    public boolean suits(Launch launch) {
        Checking checking = launch.checking();
        if (checking == null
                || !checks.equals(checking.checks())
                || (counters == null) != (checking.counted() == null)
                || (!hooksEveryGlobal && notesTouches == (checking.touched() == null))) {
            return false;
        }
        for (int i = 0; i < launch.arguments().size(); i++) {
            if ((takenAsSet.get(i) && !isSet(launch, i))
                    || (takenAsReadable.get(i) && !isReadable(launch, i))
                    || (!sharing.get(i) && !rivals(launch, i).isEmpty())) {
                return false;
            }
        }
        for (int d = 0; d < 3 && largestGroup != null; d++) {
            if (launch.range().local().get(d) > largestGroup.get(d)) {
                return false;
            }
        }
        return !(racing(launch) instanceof RaceProof.Racing racing) || racing.isWithin(hooked);
    }

    private static boolean isSet(Launch launch, int parameter) {
        Argument argument = launch.arguments().get(parameter);
        return !argument.hasUnsetBytes()
                && Objects.requireNonNull(launch.checking()).setBytes().areSet(argument.memory());
    }

    private static boolean isReadable(Launch launch, int parameter) {
        return Objects.requireNonNull(launch.checking()).rights().get(parameter).allowsReading();
    }
}
