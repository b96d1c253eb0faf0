package dev.cruller.backend.check;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The pages of all memory that was accessed, by address, so that it does not matter how the kernel got there. */
final class Pages {
    /** Arrays from earlier launches, by their length. New ones would live just long enough to be copied by the collector. */
    private static volatile SoftReference<Map<Integer, Queue<long[]>>> spare = new SoftReference<>(null);

    private final Map<Long, Page> pages = new ConcurrentHashMap<>();

    Page at(long address) {
        return pages.computeIfAbsent(address >>> Page.BITS, _ -> new Page());
    }

    void recycle() {
        pages.values().forEach(Page::recycle);
        pages.clear();
    }

    static long[] take(int length) {
        long[] stamps = spare(length).poll();
        if (stamps == null) {
            return new long[length];
        }
        Arrays.fill(stamps, 0);
        return stamps;
    }

    static void give(long[] stamps) {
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
