package dev.cruller.backend.dispatch;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.analysis.IdLimits;
import dev.cruller.backend.dispatch.MadeCode.Standing;
import dev.cruller.backend.emit.Emission;
import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.pipeline.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The code that one variant of a kernel has, made when it is first wanted. Safe for several threads. */
public final class KernelCode {
    /** About what it takes to make vector code, to run it until HotSpot has a profile, and to compile it. */
    private static final double COST_NANOS = 25e6;

    private static final double COST_NANOS_PER_INSTRUCTION = 0.4e6;

    /** A check's hook becomes a loop over the lanes, which is dear to compile and no faster than scalar code. */
    private static final double COST_NANOS_PER_HOOK = 12e6;

    /** What is done lane by lane makes far more bytecode than its instructions let one expect, and the JIT pays for that. */
    private static final double COST_NANOS_PER_BYTE = 40e3;

    /** A loop is unrolled, and has several vectors in flight. */
    private static final int COST_OF_LOOPS = 3;

    /** Of a longer kernel, much never runs, and so is made but not compiled. */
    private static final int MOST_HOT = 2000;

    /** C2 needs this many times as long for calls of the Vector API. */
    private static final double COST_OF_PUBLIC_CALLS = 4;

    /** Vector code is made this often for facts that then change, and after that for any launch. */
    private static final int MOST_SPECIALISATIONS = 2;

    /** Known trip counts may unroll a kernel into more instructions than the JIT compiler gets through in time. */
    private static final int MOST_GROWTH = 600;

    /** Vector code for more instructions would take seconds to make, and hundreds of megabytes of the host's heap. */
    private static final int LARGEST_FOR_VECTORS = 100_000;

    /** Vector code that an earlier process made in vain must be earned this many times over. */
    private static final double COST_AFTER_LOSING = 4;

    /** A kernel that an earlier process left on scalar code would otherwise earn vector code just as this one ends. */
    private static final double COST_AFTER_GOING_WITHOUT = 2;

    private static final int MOST_FORMS = 8;
    private static final int SMALL_LOOP = 16;
    private static final int MEDIUM_LOOP = 100;
    private static final int SMALL_KERNEL = 200;

    /** Vector code for one shape of tile, with its standing against scalar code. */
    record VectorCode(MadeCode.InLanes made, Contest contest) {
        Executable executable() {
            return made.executable();
        }

        boolean ragged() {
            return made.ragged();
        }
    }

    private final Pipeline pipeline;
    private final Variant variant;
    private final LoweredKernel kernel;
    private final CodeTarget target;
    private final Map<List<Object>, CompletableFuture<VectorCode>> vector = new ConcurrentHashMap<>();
    private final double cost;

    /** The time on scalar code since vector code was last asked for. */
    private final AtomicLong scalarNanos = new AtomicLong();

    private final Consumer<MadeCode> keeper;
    private final Object keeping = new Object();
    private volatile MadeCode made;
    private volatile Facts opening = Facts.NONE;

    /** What all launches so far had in common; null before the first. */
    private volatile @Nullable Facts steady;

    private int outdated;

    /** The time that a work-item last took, or zero. Only a hint, so races do no harm. */
    volatile double nanosPerItem;

    /**
     * Goes on from what has been made so far, by this process or an earlier one.
     *
     * @param keeper takes each later state
     */
    public KernelCode(
            Pipeline pipeline,
            MadeCode start,
            Variant variant,
            boolean specialises,
            CodeTarget target,
            Consumer<MadeCode> keeper) {
        this.pipeline = pipeline;
        this.variant = variant;
        this.keeper = keeper;
        made = start;
        kernel = start.kernel();
        steady = specialises ? null : Facts.NONE;
        this.target = target;
        int hot = Math.min(kernel.size(), MOST_HOT);
        double instructions =
                hot + (kernel.size() - hot) / 4.0 + Math.min(kernel.loopSize() * COST_OF_LOOPS, MOST_GROWTH);
        cost = (COST_NANOS + COST_NANOS_PER_INSTRUCTION * instructions + COST_NANOS_PER_HOOK * kernel.itemHooks())
                * (target.direct() ? 1 : COST_OF_PUBLIC_CALLS);
        if (start.has(Standing.REPAID)) {
            scalarNanos.set((long) cost + 1);
        } else if (start.has(Standing.BEHIND)) {
            scalarNanos.set(
                    (long) (cost - COST_AFTER_LOSING * costOf(start.vectors().getLast())));
        } else if (start.scalar() != null) {
            scalarNanos.set((long) (cost * (1 - COST_AFTER_GOING_WITHOUT)));
        }
    }

    /** The cost of vector code that has been made, which may be more than was expected. */
    private double costOf(MadeCode.InLanes code) {
        return Math.max(cost, COST_NANOS_PER_BYTE * code.executable().classes().bytes());
    }

    LoweredKernel kernel() {
        return kernel;
    }

    public synchronized Executable scalar() {
        if (made.scalar() == null) {
            Executable code = Threads.compile(() -> loaded(Emission.compile(kernel, null, pipeline, target.direct())));
            keep(before -> before.withScalar(code));
        }
        return Objects.requireNonNull(made.scalar());
    }

    synchronized Executable shuffled() {
        if (made.shuffled() == null) {
            Executable code = Threads.compile(() -> loaded(Emission.compileShuffled(kernel, pipeline)));
            keep(before -> before.withShuffled(code));
        }
        return Objects.requireNonNull(made.shuffled());
    }

    /** Code that the JVM refuses must fail here, and not be kept. */
    private static Executable loaded(Executable executable) {
        executable.code();
        return executable;
    }

    private void keep(UnaryOperator<MadeCode> change) {
        synchronized (keeping) {
            made = change.apply(made);
            keeper.accept(made);
        }
    }

    /** Lets later processes know if vector code was worth its while. */
    void noteStanding(VectorCode code) {
        if (code.contest().hasSaved(costOf(code.made()))
                && made.find(code.made().facts(), code.made().shape()) instanceof MadeCode.InLanes kept
                && kept.standing() != Standing.REPAID) {
            keep(before -> before.with(kept.repaid(), opening));
        }
    }

    /** The facts that a launch shares with all before it. Vector code that needs more is dropped. */
    Facts admit(Invocation invocation) {
        Facts known = steady;
        if (known == Facts.NONE) {
            return known;
        }
        Facts own = Facts.of(invocation.launch(), invocation.words(), kernel.usesGroups());
        return known != null && known.holdFor(own) ? known : weaken(own);
    }

    private synchronized Facts weaken(Facts own) {
        opening = steady == null ? own : opening;
        Facts shared = steady instanceof Facts known ? known.sharedWith(own) : made.expectedAfter(own);
        if (shared != steady && !vector.isEmpty()) {
            vector.clear();
            shared = ++outdated < MOST_SPECIALISATIONS ? shared : Facts.NONE;
        }
        steady = shared;
        return shared;
    }

    /** Counts time on scalar code, and tells whether there has been enough of it to have repaid vector code. */
    boolean outgrowsScalar(long nanos) {
        return scalarNanos.addAndGet(nanos) > cost || !vector.isEmpty();
    }

    /** Why a launch cannot have vector code; empty if it can. */
    String obstacle(Launch launch) {
        if (kernel.waitsInLoop()) {
            return "a loop waits on an atomic or volatile value";
        }
        if (kernel.size() > LARGEST_FOR_VECTORS && launch.forced() != CodeKind.VECTOR) {
            return "the kernel has more than " + LARGEST_FOR_VECTORS + " instructions";
        }
        NdRange range = launch.range();
        if (kernel.usesGroups() && range.local().x() == 1 && launch.forced() != CodeKind.VECTOR) {
            return "the work-groups are one work-item wide";
        }
        for (int d = 0; d < 3; d++) {
            long end = range.offset().get(d) + range.global().get(d);
            if (range.offset().get(d) < 0 || end < 0 || end > IdLimits.ID_LIMIT) {
                return "the global ids need more than 31 bits";
            }
        }
        if (!VectorSupport.isPresent()) {
            return "Java was started without --add-modules jdk.incubator.vector";
        }
        return launch.forced() == CodeKind.VECTOR || VectorSupport.hasOptimisingCompiler()
                ? ""
                : "this JVM has no optimising compiler";
    }

    /** Starts making the vector code for a launch, unless it exists. Null if it must still be earned. */
    @Nullable
    CompletableFuture<VectorCode> vector(Launch launch, Facts facts, Tiles tiles) {
        long width = tiles.size.x();
        long last = launch.range().global().x() % width;
        boolean forced = launch.forced() == CodeKind.VECTOR;
        // A few work-items past the last full lanes cost less on scalar code than a mask would cost all the others.
        boolean leavesRest =
                !forced && !kernel.usesGroups() && launch.range().global().x() >= 256;
        long divisor = leavesRest ? Tiles.WIDEST_LANES : Long.lowestOneBit(width | last | Tiles.WIDEST_LANES);
        Extent rows = kernel.usesGroups() ? tiles.size : IdLimits.NONE.local();
        List<Long> shape = List.of(divisor, rows.x(), rows.y(), rows.z());
        List<Object> key = List.of(facts, shape);
        CompletableFuture<VectorCode> known = vector.get(key);
        if (known != null) {
            return known;
        }
        MadeCode.InLanes earlier = made.find(facts, shape);
        boolean earned = forced || (earlier != null && earlier.standing() == Standing.REPAID);
        if (!earned && scalarNanos.get() < cost) {
            return null;
        }
        return start(key, earned, () -> {
            MadeCode.InLanes code;
            if (earlier != null && earlier.widestBits() == target.vectorBits()) {
                code = earlier;
                loaded(code.executable());
            } else {
                code = compile(facts, shape, (int) divisor, rows, forced ? Standing.FORCED : Standing.BEHIND);
                keep(before -> before.with(code, opening));
            }
            if (!forced) {
                double excess = costOf(code) - cost;
                JitBudget.SHARED.charge(earned ? cost + excess : excess);
                scalarNanos.addAndGet((long) -excess);
            }
            return new VectorCode(code, new Contest(cost));
        });
    }

    private synchronized @Nullable CompletableFuture<VectorCode> start(
            List<Object> key, boolean earned, Supplier<VectorCode> maker) {
        if (!vector.containsKey(key) && (earned || JitBudget.SHARED.grant(scalarNanos.doubleValue(), cost))) {
            if (vector.size() >= MOST_FORMS) {
                vector.clear();
            }
            scalarNanos.set(0);
            vector.put(key, Threads.startCompiling(maker));
        }
        return vector.get(key);
    }

    /** Takes a power of two that divides the width of every row. */
    private MadeCode.InLanes compile(Facts facts, List<Long> shape, int divisor, Extent rows, Standing standing) {
        LoweredKernel special = facts == Facts.NONE ? kernel : pipeline.lower(kernel.signature(), variant, facts);
        LoweredKernel lowered = special.size() <= kernel.size() + MOST_GROWTH ? special : kernel;
        // Rows of eight, as in many tiled kernels, would leave half of a wider vector empty.
        int bits = Math.min(target.vectorBits(), rows.x() == 8 ? 256 : Integer.MAX_VALUE);
        int least = bits / Integer.SIZE;
        int lanes = Math.clamp(divisor, least, least * vectorsInFlight(lowered));
        Emission.Form form = new Emission.Form(bits, lanes, divisor < least, rows);
        Executable code = loaded(Emission.compile(lowered, form, pipeline, target.direct()));
        return new MadeCode.InLanes(facts, shape, target.vectorBits(), code, form.ragged(), standing);
    }

    /** More vectors hide latency and share the scalar work, but need registers and JIT time. */
    private static int vectorsInFlight(LoweredKernel kernel) {

        if (kernel.size() > SMALL_KERNEL * 3) {
            return 1;
        }
        if (kernel.loopSize() == 0) {
            return kernel.size() <= SMALL_KERNEL ? 2 : 1;
        }
        return kernel.loopSize() <= SMALL_LOOP ? 4 : kernel.loopSize() <= MEDIUM_LOOP ? 2 : 1;
    }
}
