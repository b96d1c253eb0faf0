package dev.cruller.backend.dispatch;

import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.NdRange;

/**
 * A range cut into numbered boxes, each of which one thread runs. They are the work-groups, unless the kernel cannot
 * tell: then they are sized for the threads and the lanes.
 */
final class Tiles {
    private static final int MOST_ITEMS = NdRange.MAX_GROUP_SIZE;
    private static final int TILES_PER_THREAD = 8;
    static final int WIDEST_LANES = 32;

    /** Code that has not been compiled yet is a thousand times slower, and a thread is stuck in it until a tile ends. */
    private static final double TILE_NANOS = 20_000;

    private static final int FIRST_ITEMS = 64;

    final Extent size;
    final long count;
    private final Extent global;
    private final long across;
    private final long down;

    /** Takes the time that a work-item is expected to need, or zero. */
    Tiles(NdRange range, boolean usesGroups, int threads, double nanosPerItem) {
        global = range.global();
        size = usesGroups ? range.local() : chooseSize(global, threads, nanosPerItem);
        across = Math.ceilDiv(global.x(), size.x());
        down = Math.ceilDiv(global.y(), size.y());
        count = across * down * Math.ceilDiv(global.z(), size.z());
    }

    private static Extent chooseSize(Extent global, int threads, double nanosPerItem) {
        long total = global.product();
        long least = Math.clamp(total / threads, 1, WIDEST_LANES);
        long brief = nanosPerItem == 0 ? FIRST_ITEMS : (long) (TILE_NANOS / nanosPerItem);
        long items =
                Long.highestOneBit(Math.clamp(Math.min(total / threads / TILES_PER_THREAD, brief), least, MOST_ITEMS));
        long width = Math.min(global.x(), items);
        long height = Math.min(global.y(), items / width);
        return new Extent(width, height, Math.min(global.z(), items / width / height));
    }

    /** Finds a tile's id, the position of its first work-item, and its extent. */
    void locate(long tile, long[] id, long[] first, int[] extent) {
        long row = tile / across;
        id[0] = tile - row * across;
        id[2] = row / down;
        id[1] = row - id[2] * down;
        for (int d = 0; d < 3; d++) {
            first[d] = id[d] * size.get(d);
            extent[d] = (int) Math.min(size.get(d), global.get(d) - first[d]);
        }
    }
}
