package dev.cruller.backend.exec;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Native memory for private and local objects, kept between launches. The collector frees what is not kept. */
final class ScratchPool {
    private static final long SMALLEST = 64 << 10;
    private static final long LARGEST_KEPT = 16 << 20;
    private static final int ALIGNMENT = 4096;
    private static final Deque<MemorySegment> FREE = new ConcurrentLinkedDeque<>();

    private ScratchPool() {}

    static MemorySegment take(long size) {
        MemorySegment segment = FREE.poll();
        return segment != null && segment.byteSize() >= size
                ? segment
                : Arena.ofAuto().allocate(Math.max(size, SMALLEST), ALIGNMENT);
    }

    static void give(MemorySegment segment) {
        if (segment.byteSize() <= LARGEST_KEPT) {
            FREE.push(segment);
        }
    }
}
