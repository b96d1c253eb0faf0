package dev.cruller.backend.dispatch;

import dev.cruller.backend.emit.Emission;
import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.flow.Facts;
import dev.cruller.backend.flow.Limits;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.pass.LoweredKernel;
import dev.cruller.backend.pass.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The code that one variant of a kernel has, made when it is first wanted. Safe for several threads. */
public final class Versions {
    /** Scalar code runs this long before vector code is worth making. */
    private static final long PATIENCE_NANOS = 30_000_000;

    /** Vector code is made this often for facts that then change, and after that for any launch. */
    private static final int MOST_SPECIALISATIONS = 2;

    /** Known trip counts may unroll a kernel into more instructions than the JIT compiler gets through in time. */
    private static final int MOST_GROWTH = 600;

    /** Vector code for more instructions would take seconds to make, and hundreds of megabytes of the host's heap. */
    private static final int LARGEST_FOR_VECTORS = 100_000;

    private static final int MOST_FORMS = 8;
    private static final int SMALL_LOOP = 16;
    private static final int MEDIUM_LOOP = 100;
    private static final int SMALL_KERNEL = 200;

    /** Vector code for one shape of tile, with its standing against scalar code. */
    record VectorCode(Executable executable, boolean ragged, Contest contest) {}

    /** Runs the passes. */
    public interface Lowering {
        LoweredKernel lower(Facts facts);
    }

    private final Lowering lowering;
    private final LoweredKernel kernel;
    private final IntSupplier vectorBits;
    private final Pipeline.Observer observer;
    private final Map<List<Object>, CompletableFuture<VectorCode>> vector = new ConcurrentHashMap<>();
    private final AtomicLong scalarNanos = new AtomicLong();
    private @Nullable Executable scalar;

    /** What all launches so far had in common; null before the first. */
    private volatile @Nullable Facts steady;

    private int outdated;
    private @Nullable Executable shuffled;

    /** The time that a work-item last took, or zero. Only a hint, so races do no harm. */
    volatile double nanosPerItem;

    public Versions(Lowering lowering, boolean specialises, IntSupplier vectorBits, Pipeline.Observer observer) {
        this.lowering = lowering;
        kernel = Threads.compile(() -> lowering.lower(Facts.NONE));
        steady = specialises ? null : Facts.NONE;
        this.vectorBits = vectorBits;
        this.observer = observer;
    }

    LoweredKernel kernel() {
        return kernel;
    }

    synchronized Executable scalar() {
        if (scalar == null) {
            scalar = Threads.compile(() -> Emission.compile(kernel, null, observer));
        }
        return scalar;
    }

    synchronized Executable shuffled() {
        if (shuffled == null) {
            shuffled = Threads.compile(() -> Emission.compileShuffled(kernel, observer));
        }
        return shuffled;
    }

    /** The facts that a launch shares with all before it. Vector code that needs more is dropped. */
    Facts admit(Invocation invocation) {
        Facts known = steady;
        if (known == Facts.NONE) {
            return known;
        }
        Facts own = Facts.of(invocation.launch(), invocation.words(), kernel.usesGroups());
        return known != null && known.sharedWith(own) == known ? known : weaken(own);
    }

    private synchronized Facts weaken(Facts own) {
        Facts shared = steady instanceof Facts known ? known.sharedWith(own) : own;
        if (shared != steady && !vector.isEmpty()) {
            vector.clear();
            shared = ++outdated < MOST_SPECIALISATIONS ? shared : Facts.NONE;
        }
        steady = shared;
        return shared;
    }

    /** Counts time on scalar code, and tells whether there has been enough of it to try vector code. */
    boolean outgrowsScalar(long nanos) {
        return scalarNanos.addAndGet(nanos) > PATIENCE_NANOS;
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
        for (int d = 0; d < 3; d++) {
            long end = range.offset().get(d) + range.global().get(d);
            if (range.offset().get(d) < 0 || end < 0 || end > Pipeline.ID_LIMIT) {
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

    /** Starts making the vector code for a launch, unless it exists. */
    CompletableFuture<VectorCode> vector(Launch launch, Facts facts, Tiles tiles) {
        long width = tiles.size.x();
        long last = launch.range().global().x() % width;
        boolean forced = launch.forced() == CodeKind.VECTOR;
        // A few work-items past the last full lanes cost less on scalar code than a mask would cost all the others.
        boolean leavesRest =
                !forced && !kernel.usesGroups() && launch.range().global().x() >= 256;
        long divisor = leavesRest ? Tiles.WIDEST_LANES : Long.lowestOneBit(width | last | Tiles.WIDEST_LANES);
        Extent rows = kernel.usesGroups() ? tiles.size : Limits.NONE.local();
        List<Object> key = List.of(facts, divisor, rows.x(), rows.y(), rows.z());
        if (vector.size() >= MOST_FORMS && !vector.containsKey(key)) {
            vector.clear();
        }
        return vector.computeIfAbsent(key, _ -> Threads.startCompiling(() -> compile(facts, (int) divisor, rows)));
    }

    /** Takes a power of two that divides the width of every row. */
    private VectorCode compile(Facts facts, int divisor, Extent rows) {
        LoweredKernel special = facts == Facts.NONE ? kernel : lowering.lower(facts);
        LoweredKernel lowered = special.size() <= kernel.size() + MOST_GROWTH ? special : kernel;
        // Rows of eight, as in many tiled kernels, would leave half of a wider vector empty.
        int bits = Math.min(vectorBits.getAsInt(), rows.x() == 8 ? 256 : Integer.MAX_VALUE);
        int least = bits / Integer.SIZE;
        int lanes = Math.clamp(divisor, least, least * vectorsInFlight(lowered));
        Emission.Form form = new Emission.Form(bits, lanes, divisor < least, rows);
        return new VectorCode(
                Emission.compile(lowered, form, observer), form.ragged(), new Contest(lowered.size() * lanes / least));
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
