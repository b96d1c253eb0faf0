package dev.cruller.backend.dispatch;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Launch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One launch. The calling thread starts on the tiles at once, and calls in helpers only if the rest is worth waking
 * them. Threads take tiles in order, in ranges sized by measured time.
 */
public final class Dispatch {
    /** Less work than this is done before a sleeping thread would start. */
    private static final double WORTH_HELP_NANOS = 60_000;

    private static final int SPINS_BEFORE_PARKING = 4000;

    final KernelCode compiled;
    final Invocation invocation;
    final Launch launch;
    final Tiles tiles;

    private final Facts facts;
    private final AtomicLong nextTile = new AtomicLong();
    private final AtomicInteger working = new AtomicInteger();
    private final AtomicLong scalarItems = new AtomicLong();
    private final AtomicLong vectorItems = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Thread caller = Thread.currentThread();
    private boolean helped;
    private volatile @Nullable CompletableFuture<KernelCode.VectorCode> vector;
    private volatile String obstacle = "";

    private Dispatch(KernelCode compiled, Invocation invocation) {
        this.compiled = compiled;
        this.invocation = invocation;
        launch = invocation.launch();
        facts = launch.forced() == CodeKind.SCALAR ? Facts.NONE : compiled.admit(invocation);
        tiles = new Tiles(launch.range(), compiled.kernel().usesGroups(), launch.threads(), compiled.nanosPerItem);
    }

    public static CodeUsage run(KernelCode compiled, Invocation invocation) {
        if (invocation.launch().forced() == CodeKind.VECTOR) {
            VectorSupport.require();
        }
        if (invocation.launch().range().global().product() == 0) {
            return new CodeUsage(0, 0, "");
        }
        return invocation.launch().shuffle() instanceof Long seed
                ? ShuffledLaunch.run(compiled.shuffled(), invocation, seed)
                : new Dispatch(compiled, invocation).run();
    }

    private CodeUsage run() {
        if (launch.forced() == null ? compiled.outgrowsScalar(0) : launch.forced() == CodeKind.VECTOR) {
            wantVectorCode();
        }
        if (vector != null && launch.forced() != null) {
            Threads.await(vector);
        }
        launch.cancellation().onRequest(invocation::stop);
        considerHelp(compiled.nanosPerItem == 0 ? Double.POSITIVE_INFINITY : compiled.nanosPerItem);
        work();
        awaitHelpers();
        invocation.end();
        if (failure.get() instanceof Throwable first) {
            throw Threads.rethrow(first);
        }
        if (vectorCode() instanceof KernelCode.VectorCode code) {
            compiled.noteStanding(code);
        }
        return new CodeUsage(scalarItems.get(), vectorItems.get(), scalarItems.get() == 0 ? "" : reason());
    }

    /** Apart from its caller, which HotSpot would otherwise take for hot and compile with all that it calls. */
    private void awaitHelpers() {
        for (int spins = 0; working.get() > 0; spins++) {
            if (spins < SPINS_BEFORE_PARKING) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(1));
            }
        }
    }

    private String reason() {
        if (launch.forced() == CodeKind.SCALAR) {
            return "scalar code was asked for";
        }
        KernelCode.VectorCode code = vectorCode();
        if (!obstacle.isEmpty()) {
            return obstacle;
        }
        if (code == null) {
            return "the kernel has not yet run long enough to get vector code";
        }
        return code.contest().leader() == CodeKind.VECTOR
                ? "scalar code took the ends of rows, and trials"
                : "scalar code has been faster so far";
    }

    /** Only the calling thread calls in helpers, and only once. */
    void considerHelp(double nanosPerItem) {
        long left = tiles.count - nextTile.get();
        if (Thread.currentThread() != caller
                || helped
                || left * (nanosPerItem * tiles.size.product()) < WORTH_HELP_NANOS) {
            return;
        }
        helped = true;
        for (long i = Math.min(launch.threads(), left); i > 1; i--) {
            Threads.work(this::work);
        }
    }

    /** A helper that comes after the last tile was taken touches nothing, so nobody need wait for it. */
    private void work() {
        working.incrementAndGet();
        try {
            while (nextTile.get() < tiles.count) {
                try (TileRunner runner = new TileRunner(this)) {
                    runner.run();
                }
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            nextTile.set(tiles.count);
            invocation.stop();
        } finally {
            if (working.decrementAndGet() == 0 && Thread.currentThread() != caller) {
                LockSupport.unpark(caller);
            }
        }
    }

    /** Gives the first of the claimed tiles, which may all lie past the end. */
    long claim(long count) {
        return nextTile.getAndAdd(count);
    }

    long fairShare() {
        return Math.max((tiles.count - nextTile.get()) / (2L * launch.threads()), 1);
    }

    void count(long scalar, long inLanes) {
        scalarItems.addAndGet(scalar);
        vectorItems.addAndGet(inLanes);
    }

    void wantVectorCode() {
        if (vector == null && obstacle.isEmpty()) {
            obstacle = compiled.obstacle(launch);
            vector = obstacle.isEmpty() ? compiled.vector(launch, facts, tiles) : null;
        }
    }

    /** Null until it is ready. If it cannot be made, scalar code goes on, unless vector code was asked for. */
    KernelCode.@Nullable VectorCode vectorCode() {
        CompletableFuture<KernelCode.VectorCode> code = vector;
        if (code == null || !code.isDone()) {
            return null;
        }
        if (code.isCompletedExceptionally() && launch.forced() == null) {
            obstacle = "vector code could not be made: " + code.exceptionNow().getMessage();
            return null;
        }
        return Threads.await(code);
    }
}
