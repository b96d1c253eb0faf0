package dev.cruller.backend.cache;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;

/**
 * The entries that are on their way to disk. A thread of its own turns them into bytes, so that no build or launch waits
 * for that. It opens no file: between its calls a host may close every descriptor and reuse the numbers, and we would
 * write into the host's file. So the bytes wait for the next build or launch, or for the end of the process.
 */
public final class PendingWrites {
    private static final Duration PATIENCE_AT_END = Duration.ofSeconds(10);
    private static final Object LOCK = new Object();
    private static final SequencedSet<CacheEntry<?>> UNPACKED = new LinkedHashSet<>();
    private static final Queue<Runnable> PACKED = new ConcurrentLinkedQueue<>();
    private static boolean packing;
    private static boolean hasHook;

    private PendingWrites() {}

    static void add(CacheEntry<?> entry) {
        synchronized (LOCK) {
            UNPACKED.add(entry);
            try {
                if (!hasHook) {
                    hasHook = true;
                    Runtime.getRuntime().addShutdownHook(new Thread(PendingWrites::finish, "cruller-cache-end"));
                }
                if (!packing) {
                    Thread thread = new Thread(null, PendingWrites::packAll, "cruller-cache", 0, false);
                    thread.setDaemon(true);
                    thread.start();
                    packing = true;
                }
            } catch (IllegalStateException | OutOfMemoryError _) {
                // The JVM is ending, or can start no thread.
                UNPACKED.remove(entry);
            }
        }
    }

    private static void packAll() {
        while (true) {
            CacheEntry<?> entry;
            synchronized (LOCK) {
                if (UNPACKED.isEmpty()) {
                    packing = false;
                    LOCK.notifyAll();
                    return;
                }
                entry = UNPACKED.removeFirst();
            }
            try {
                PACKED.add(entry.pack());
            } catch (RuntimeException | Error e) {
                DiskCache.noteFailure(e);
            }
        }
    }

    /** Writes what is ready. Call it only while the host is in a call or waits for a command. */
    public static void flush() {
        if (!PACKED.isEmpty()) {
            writePacked();
        }
    }

    /** One thread at a time, so that a later state of an entry is written later. */
    private static synchronized void writePacked() {
        while (PACKED.poll() instanceof Runnable write) {
            write.run();
        }
    }

    /** Writes everything. */
    public static void finish() {
        long deadline = System.nanoTime() + PATIENCE_AT_END.toNanos();
        synchronized (LOCK) {
            try {
                while (packing && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(LOCK, deadline - System.nanoTime());
                }
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
        writePacked();
    }
}
