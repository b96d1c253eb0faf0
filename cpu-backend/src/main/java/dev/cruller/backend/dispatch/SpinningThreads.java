package dev.cruller.backend.dispatch;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Threads that spin for a moment after a launch, since waking one takes as long as a short launch does. */
final class SpinningThreads {
    private static final long NANOS = 100_000;

    /** The spinning threads for which no task is under way. */
    private static final AtomicInteger FREE = new AtomicInteger();

    private static final Queue<Runnable> TASKS = new ConcurrentLinkedQueue<>();

    private SpinningThreads() {}

    /** Says whether a spinning thread will run the task. */
    static boolean offer(Runnable task) {
        return claim() && TASKS.add(task);
    }

    /** Null if no task came in time. */
    static @Nullable Runnable await() {
        FREE.incrementAndGet();
        long start = System.nanoTime();
        while (true) {
            Runnable task = TASKS.poll();
            if (task != null || (System.nanoTime() - start > NANOS && claim())) {
                return task;
            }
            Thread.onSpinWait();
        }
    }

    private static boolean claim() {
        int free = FREE.get();
        while (free > 0 && !FREE.compareAndSet(free, free - 1)) {
            free = FREE.get();
        }
        return free > 0;
    }
}
