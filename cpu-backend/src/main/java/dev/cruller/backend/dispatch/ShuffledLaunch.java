package dev.cruller.backend.dispatch;

import dev.cruller.backend.exec.Executable;
import dev.cruller.backend.exec.GroupRunner;
import dev.cruller.backend.exec.Invocation;
import dev.cruller.backend.launch.CodeUsage;
import dev.cruller.backend.launch.Launch;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.SplittableRandom;

/** A launch on the calling thread and on scalar code, whose work-groups and work-items run in an order that a seed gives. */
final class ShuffledLaunch {
    private static final int ROUNDS = 4;

    private ShuffledLaunch() {}

    static CodeUsage run(Executable executable, Invocation invocation, long seed) {
        Launch launch = invocation.launch();
        launch.cancellation().onRequest(invocation::stop);
        Tiles groups = new Tiles(launch.range(), true, 1, 0);
        long[] keys = new SplittableRandom(seed).split().longs(ROUNDS).toArray();
        long[] id = new long[3];
        long[] first = new long[3];
        int[] extent = new int[3];
        try (GroupRunner runner = new GroupRunner(executable, invocation)) {
            for (long turn = 0; turn < groups.count; turn++) {
                groups.locate(permuted(turn, groups.count, keys), id, first, extent);
                runner.run(id, first, extent[0], extent[1], extent[2]);
            }
        }
        return new CodeUsage(launch.range().global().product(), 0, "a shuffled order was asked for");
    }

    /** A Feistel network, applied until the result is in range. It needs no table, however many groups there are. */
    private static long permuted(long turn, long count, long[] keys) {
        int half = (Long.SIZE - Long.numberOfLeadingZeros(count)) / 2 + 1;
        long mask = (1L << half) - 1;
        long value = turn;
        do {
            for (long key : keys) {
                value = (value & mask) << half
                        | ((value >>> half ^ HashCommon.murmurHash3((value & mask) + key)) & mask);
            }
        } while (value >= count);
        return value;
    }
}
