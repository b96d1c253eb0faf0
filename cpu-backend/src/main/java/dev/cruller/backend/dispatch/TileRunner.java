package dev.cruller.backend.dispatch;

import dev.cruller.backend.exec.GroupRunner;
import dev.cruller.backend.launch.CodeKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a launch, for as long as the launch has the same code. Its frames are made up front: made in
 * the hot loop, they would be compiled into it, and would deoptimise it again and again.
 */
final class TileRunner implements AutoCloseable {
    /** Long enough to hide the cost of claiming and timing, and short enough to end together. */
    private static final double RANGE_NANOS = 100_000;

    /** With fewer tiles, a thread may never get two ranges in a row to compare. */
    private static final int FEW_TILES = 4;

    /** Hosts time their launches. So a thread's trials may take this share of one, or a time that nobody notices. */
    private static final double TRIAL_SHARE = 0.75;

    private static final double UNNOTICED_NANOS = 1e6;

    private static final double MOST_SURPRISE = 3;

    /** How often a long launch adds to the {@link JitBudget}. */
    private static final long EARNING_NANOS = 2_000_000;

    private final Dispatch dispatch;
    private final KernelCode compiled;
    private final Tiles tiles;
    private final KernelCode.@Nullable VectorCode vector;
    private final @Nullable Contest contest;
    private final @Nullable GroupRunner scalarRunner;
    private final @Nullable GroupRunner vectorRunner;
    private final long[] id = new long[3];
    private final long[] first = new long[3];
    private final int[] extent = new int[3];
    private long trialNanos;
    private long busyNanos;

    /** The time that the last range counts for. */
    private long worked;

    private long scalarItems;
    private long vectorItems;
    /** The nanoseconds that the leader is expected to need for a tile, or zero. */
    private double rate;

    private double lastRate;
    private boolean afterLeader;

    TileRunner(Dispatch dispatch) {
        this.dispatch = dispatch;
        compiled = dispatch.compiled;
        tiles = dispatch.tiles;
        vector = dispatch.vectorCode();
        contest = vector == null || dispatch.launch.forced() != null ? null : vector.contest();
        scalarRunner =
                vector != null && contest == null ? null : new GroupRunner(compiled.scalar(), dispatch.invocation);
        vectorRunner = vector == null ? null : new GroupRunner(vector.executable(), dispatch.invocation);
        rate = compiled.nanosPerItem * tiles.size.product();
    }

    /** Runs tiles until none is left, or until vector code arrives that this worker lacks. */
    void run() {
        boolean more = true;
        while (more) {
            more = contest == null ? runUncontested() : runContested(contest);
        }
    }

    private boolean runUncontested() {
        long nanos = runRange(vector != null, false);
        if (vector == null && dispatch.launch.forced() == null && nanos > 0 && compiled.outgrowsScalar(worked)) {
            dispatch.wantVectorCode();
            return dispatch.vectorCode() == null;
        }
        return nanos > 0;
    }

    private boolean runContested(Contest standing) {
        boolean vectorLeads = standing.leader() == CodeKind.VECTOR;
        double tolerable = Math.max(rate * tiles.count / dispatch.launch.threads() * TRIAL_SHARE, UNNOTICED_NANOS);
        double excess = Math.max(trialNanos + rate * (standing.slowdown() - 1) - tolerable, 0);
        if (!(afterLeader || tiles.count < FEW_TILES)
                || (excess > 0 && trialNanos > 0)
                || !standing.startTrial(excess)) {
            return runRange(vectorLeads, false) > 0;
        }
        try {
            long nanos = runRange(!vectorLeads, true);
            trialNanos += nanos;
            return nanos > 0;
        } finally {
            standing.endTrial();
        }
    }

    /** Gives the nanoseconds that the range took, or zero if no tile was left. */
    private long runRange(boolean inLanes, boolean trial) {
        double expected = contest != null && trial ? rate * Math.max(contest.slowdown(), 1) : rate;
        long wanted = expected > 0 ? Math.clamp((long) (RANGE_NANOS / expected), 1, dispatch.fairShare()) : 1;
        long start = dispatch.claim(wanted);
        long count = Math.min(wanted, tiles.count - start);
        if (count <= 0) {
            return 0;
        }
        if (inLanes && vectorRunner != null) {
            vectorRunner.fetchTables();
        }
        long began = System.nanoTime();
        for (long tile = start; tile < start + count; tile++) {
            runTile(tile, inLanes);
        }
        long nanos = Math.max(System.nanoTime() - began, 1);
        // A thread that lost its processor for a while has not worked for that long.
        worked = expected > 0 ? Math.min(nanos, (long) (MOST_SURPRISE * expected * count)) : nanos;
        busyNanos += trial ? 0 : worked;
        if (busyNanos > EARNING_NANOS) {
            earn();
        }
        double measured = (double) nanos / count;
        if (contest != null) {
            contest.record(inLanes ? CodeKind.VECTOR : CodeKind.SCALAR, nanos, measured, afterLeader ? lastRate : 0);
        }
        afterLeader = !trial;
        if (!trial) {
            lastRate = measured;
            // One range of cheap tiles must not make the next one swallow all the costly ones.
            rate = Math.max(measured, rate / 4);
            compiled.nanosPerItem = rate / tiles.size.product();
            dispatch.considerHelp(compiled.nanosPerItem);
        }
        return nanos;
    }

    private void runTile(long tile, boolean inLanes) {
        tiles.locate(tile, id, first, extent);
        long rows = (long) extent[1] * extent[2];
        int rest = extent[0];
        if (inLanes && vector != null && vectorRunner != null) {
            rest = vector.ragged() ? 0 : rest & (vector.executable().lanes() - 1);
            if (rest < extent[0]) {
                vectorRunner.run(id, first, extent[0] - rest, extent[1], extent[2]);
                first[0] += extent[0] - rest;
                vectorItems += (extent[0] - rest) * rows;
            }
        }
        if (rest > 0) {
            Objects.requireNonNull(scalarRunner).run(id, first, rest, extent[1], extent[2]);
            scalarItems += rest * rows;
        }
    }

    private void earn() {
        JitBudget.SHARED.earn(busyNanos);
        busyNanos = 0;
    }

    @Override
    public void close() {
        earn();
        dispatch.count(scalarItems, vectorItems);
        if (scalarRunner != null) {
            scalarRunner.close();
        }
        if (vectorRunner != null) {
            vectorRunner.close();
        }
    }
}
