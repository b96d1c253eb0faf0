package dev.cruller.backend.dispatch;

import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.GroupRunner;
import dev.cruller.backend.launch.CodeKind;
import org.jspecify.annotations.Nullable;

/** One thread's share of a launch. */
final class Worker implements AutoCloseable {
    /** Long enough to hide the cost of claiming and timing, and short enough to end together. */
    private static final double RANGE_NANOS = 100_000;

    private final Dispatch dispatch;
    private final Versions versions;
    private final Tiles tiles;
    private final long[] id = new long[3];
    private final long[] first = new long[3];
    private final int[] extent = new int[3];
    private @Nullable GroupRunner scalarRunner;
    private @Nullable GroupRunner vectorRunner;
    private long scalarItems;
    private long vectorItems;

    Worker(Dispatch dispatch) {
        this.dispatch = dispatch;
        this.versions = dispatch.versions;
        this.tiles = dispatch.tiles;
    }

    void run() {
        CodeKind forced = dispatch.launch.forced();
        double rate = versions.nanosPerItem * tiles.size.product();
        boolean afterLeader = false;
        if (forced == null && versions.outgrowsScalar(0)) {
            dispatch.wantVectorCode();
        }
        while (true) {
            Versions.VectorCode vector = dispatch.vectorCode();
            Contest contest = vector == null || forced != null ? null : vector.contest();
            boolean trial = contest != null && (afterLeader || tiles.count < 4) && contest.wantsTrial();
            boolean inLanes = contest == null ? vector != null : (contest.leader() == CodeKind.VECTOR) != trial;
            double expected = contest != null && trial ? rate * Math.max(contest.slowdown(), 1) : rate;
            long count = expected > 0 ? Math.clamp((long) (RANGE_NANOS / expected), 1, dispatch.fairShare()) : 1;
            long start = dispatch.claim(count);
            count = Math.min(count, tiles.count - start);
            if (count <= 0) {
                return;
            }
            long nanos = time(start, count, inLanes ? vector : null);
            double measured = (double) nanos / count;
            if (contest != null) {
                contest.record(inLanes ? CodeKind.VECTOR : CodeKind.SCALAR, nanos, measured, afterLeader ? rate : 0);
            } else if (forced == null && versions.outgrowsScalar(nanos)) {
                dispatch.wantVectorCode();
            }
            afterLeader = !trial;
            if (!trial) {
                // One range of cheap tiles must not make the next one swallow all the costly ones.
                rate = Math.max(measured, rate / 4);
                versions.nanosPerItem = rate / tiles.size.product();
                dispatch.considerHelp(versions.nanosPerItem);
            }
        }
    }

    private long time(long start, long count, Versions.@Nullable VectorCode vector) {
        GroupRunner runner = vector == null ? scalarRunner() : vectorRunner(vector.executable());
        long began = System.nanoTime();
        for (long tile = start; tile < start + count; tile++) {
            tiles.locate(tile, id, first, extent);
            long rows = (long) extent[1] * extent[2];
            int rest = vector == null ? extent[0] : vector.ragged() ? 0 : extent[0] % vector.executable().lanes();
            if (rest < extent[0]) {
                runner.run(id, first, extent[0] - rest, extent[1], extent[2]);
                first[0] += extent[0] - rest;
                vectorItems += (extent[0] - rest) * rows;
            }
            if (rest > 0) {
                scalarRunner().run(id, first, rest, extent[1], extent[2]);
                scalarItems += rest * rows;
            }
        }
        return Math.max(System.nanoTime() - began, 1);
    }

    private GroupRunner scalarRunner() {
        if (scalarRunner == null) {
            scalarRunner = new GroupRunner(versions.scalar(), dispatch.invocation);
        }
        return scalarRunner;
    }

    private GroupRunner vectorRunner(Executable executable) {
        if (vectorRunner == null) {
            vectorRunner = new GroupRunner(executable, dispatch.invocation);
        }
        return vectorRunner;
    }

    @Override
    public void close() {
        dispatch.count(scalarItems, vectorItems);
        if (scalarRunner != null) {
            scalarRunner.close();
        }
        if (vectorRunner != null) {
            vectorRunner.close();
        }
    }
}
