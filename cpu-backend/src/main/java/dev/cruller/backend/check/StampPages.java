package dev.cruller.backend.check;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** The pages of all memory that was accessed, by address, so that it does not matter how the kernel got there. */
final class StampPages {
    /** Arrays from earlier launches, by their length. New ones would live just long enough to be copied by the collector. */
    private static volatile SoftReference<Map<Integer, Queue<long[]>>> spare = new SoftReference<>(null);

    /** A launch is refused before it fills the heap, which the host's other threads need too. */
    private static final AtomicLong ROOM = new AtomicLong(Runtime.getRuntime().maxMemory() / 2 / Long.BYTES);

    private final Map<Long, StampPage> pages = new ConcurrentHashMap<>();

    StampPage at(long address) {
        return pages.computeIfAbsent(address >>> StampPage.BITS, _ -> new StampPage());
    }

    void recycle() {
        pages.values().forEach(StampPage::recycle);
        pages.clear();
    }

    static long[] take(int length) {
        if (ROOM.addAndGet(-length) < 0) {
            ROOM.addAndGet(length);
            throw new OutOfMemoryError("half of the heap");
        }
        long[] stamps = spare(length).poll();
        if (stamps == null) {
            return new long[length];
        }
        Arrays.fill(stamps, 0);
        return stamps;
    }

    /** For an array that another thread may still be reading. */
    static void drop(long[] stamps) {
        ROOM.addAndGet(stamps.length);
    }

    static void give(long[] stamps) {
        drop(stamps);
        if (stamps.length > 0) {
            spare(stamps.length).add(stamps);
        }
    }

    private static Queue<long[]> spare(int length) {
        Map<Integer, Queue<long[]>> byLength = spare.get();
        if (byLength == null) {
            byLength = new ConcurrentHashMap<>();
            spare = new SoftReference<>(byLength);
        }
        return byLength.computeIfAbsent(length, _ -> new ConcurrentLinkedQueue<>());
    }
}
